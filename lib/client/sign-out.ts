import { currentHost } from './current-host.ts';
import { applySession } from './stores/session.ts';

/** The local state goes first, so nothing stays on screen while the server is told, or if it cannot be. */
export async function signOut(): Promise<void> {
  applySession({ user: null });
  await currentHost().session.logout().catch(console.error);
}
