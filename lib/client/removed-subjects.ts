import { create } from 'zustand';
import { forgetCachedReplies } from './query-client.ts';
import { forgetPipelines } from './stores/pipelines.ts';

/** The taxpayers that anybody deleted while this page was open. Whatever holds on to ids lets go of these. */
export const useRemovedSubjects = create<{ ids: ReadonlySet<string> }>(() => ({ ids: new Set() }));

export function forgetSubjects(removed: readonly string[]): void {
  const known = useRemovedSubjects.getState().ids;
  if (removed.every((id) => known.has(id))) return;
  const ids = new Set([...known, ...removed]);
  useRemovedSubjects.setState({ ids });
  forgetPipelines(({ riskSubjectId }) => ids.has(riskSubjectId));
  forgetCachedReplies();
}
