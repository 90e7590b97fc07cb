import { create } from 'zustand';
import { persist } from 'zustand/middleware';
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
