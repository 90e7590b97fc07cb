import { browser } from 'wxt/browser';
import type { Session } from '@/lib/client/session';
import { permissionFor, readServerAddress } from '@/lib/extension/server-address';
import type { TrustedMessages } from '@/lib/extension/trusted-messages';
import { serverUrl, stored } from '../runtime/stored';
import type { Panel } from './panel';
import { pageInView, turnPageButton } from './sii-tabs';
import type { Table } from './tables';

/** One server's token must never reach another. */
async function changeServer(session: Session, address: string) {
  const [previous, next] = [await serverUrl(), readServerAddress(address)];
  if (next === previous) return;
  if ((await session.resume()).user) await session.logout();
  await stored.serverUrl.write(next);
  if (permissionFor(previous) === permissionFor(next)) return;
  // The browser refuses for loopback, whose permission is not optional.
  await browser.permissions.remove({ origins: [permissionFor(previous)] }).catch(() => {});
}

export const trustedTable = (session: Session, panel: Panel): Table<TrustedMessages, true> => ({
  restoreSession: () => session.restore(),
  accessToken: ({ rejected }) => session.accessToken(rejected),
  login: (request) => session.login(request).then(session.current),
  signup: (request) => session.signup(request).then(session.current),
  async logout() {
    await Promise.all([session.logout(), stored.intent.write(null)]);
  },
  changeServer: (address) => changeServer(session, address),
  turnPageButton,
  pageInView,
  takeIntent: panel.takeIntent,
  leaveIntent: ({ windowId, intent }) => panel.leaveIntent(windowId, intent),
});
