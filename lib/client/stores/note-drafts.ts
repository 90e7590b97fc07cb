import { create } from 'zustand';
import { useSession } from './session.ts';

/** The notes being written, by finding. Outside React, so that they outlast a change of tab or screen. */
export const useNoteDrafts = create<Record<string, string | undefined>>(() => ({}));

useSession.subscribe(({ user }, previous) => {
  if (user?.id !== previous.user?.id) useNoteDrafts.setState({}, true);
});

export const setNoteDraft = (findingId: string, note: string | undefined): void =>
  useNoteDrafts.setState({ [findingId]: note });
