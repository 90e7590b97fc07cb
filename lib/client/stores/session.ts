import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { currentHost } from '../current-host.ts';
import type { SessionState, SessionUser } from '../host.ts';
import { persistedAs, STORAGE_KEYS } from '../storage.ts';

interface SessionStore {
  phase: 'hydrating' | 'ready';
  /** Remembered, without any token, so that the last data paints while the host resumes the session. */
  user: SessionUser | null;
  /** After a logout, as opposed to an expiry, the next login does not return to the last screen. */
  leftOnPurpose: boolean;
}

export const useSession = create<SessionStore>()(
  persist(
    (): SessionStore => ({ phase: 'hydrating', user: null, leftOnPurpose: false }),
    persistedAs(STORAGE_KEYS.session, ({ user }) => ({ user })),
  ),
);

export function applySession({ user }: SessionState): void {
  useSession.setState({ phase: 'ready', user, ...(user && { leftOnPurpose: false }) });
}

export const useIsAdmin = (): boolean => useSession((state) => state.user?.role === 'admin');

/** The local state goes first, so nothing stays on screen while the server is told, or if it cannot be. */
export async function signOut(): Promise<void> {
  useSession.setState({ phase: 'ready', user: null, leftOnPurpose: true });
  await currentHost().session.logout().catch(console.error);
}
