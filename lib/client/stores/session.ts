import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { SessionState, SessionUser } from '../host.ts';
import { persistedAs, STORAGE_KEYS } from '../storage.ts';

interface SessionStore {
  phase: 'hydrating' | 'ready';
  /** Remembered, without any token, so that the last data paints while the host resumes the session. */
  user: SessionUser | null;
}

export const useSession = create<SessionStore>()(
  persist(
    (): SessionStore => ({ phase: 'hydrating', user: null }),
    persistedAs(STORAGE_KEYS.session, ({ user }) => ({ user })),
  ),
);

export const applySession = ({ user }: SessionState): void => void useSession.setState({ phase: 'ready', user });

export const useIsAdmin = (): boolean => useSession((state) => state.user?.role === 'admin');
