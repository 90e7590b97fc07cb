import { currentHost } from './current-host.ts';
import { useSession } from './stores/session.ts';

/** The local state goes first, so nothing stays on screen while the server is told, or if it cannot be. */
export async function signOut(): Promise<void> {
  useSession.setState({ phase: 'ready', user: null, leftOnPurpose: true });
  await currentHost().session.logout().catch(console.error);
}
