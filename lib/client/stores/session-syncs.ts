import { create } from 'zustand';
import type { Progress } from '../../contracts/pipeline.ts';
import type { Rut } from '../../domain/rut.ts';
import { hostMessage } from '../api-error.ts';
import type { ExtensionHost } from '../host.ts';
import { useSession } from './session.ts';

export type SessionSync =
  { state: 'running'; progress: Progress | null; stop(): void } | { state: 'done' | 'failed'; message: string };

/** By taxpayer. A sync takes minutes, and carries on while the analyst looks at other screens. */
export const useSessionSyncs = create<Record<string, SessionSync | undefined>>(() => ({}));

useSession.subscribe(({ user }, previous) => {
  if (user?.id === previous.user?.id) return;
  for (const sync of Object.values(useSessionSyncs.getState())) if (sync?.state === 'running') sync.stop();
  useSessionSyncs.setState({}, true);
});

/** True if it read everything. */
export async function syncFromSession(
  extension: ExtensionHost,
  { id, rut }: { id: string; rut: Rut },
): Promise<boolean> {
  const syncing = new AbortController();
  const show = (sync: SessionSync | undefined) => syncing.signal.aborted || useSessionSyncs.setState({ [id]: sync });
  const stop = () => {
    show(undefined);
    syncing.abort();
  };
  show({ state: 'running', progress: null, stop });
  try {
    const onProgress = (progress: Progress) => show({ state: 'running', progress, stop });
    show({ state: 'done', message: await extension.syncFromSession({ id, rut }, onProgress, syncing.signal) });
    return !syncing.signal.aborted;
  } catch (error) {
    show({ state: 'failed', message: hostMessage(error) });
    return false;
  }
}
