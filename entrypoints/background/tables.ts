import { browser } from 'wxt/browser';
import type { Intent, SeenRut } from '@/lib/client/host';
import { PAGE_RUTS_PATH } from '@/lib/client/paths';
import type { Session } from '@/lib/client/session';
import type { ContentMessages } from '@/lib/extension/content-messages';
import { permissionFor, readServerAddress } from '@/lib/extension/server-address';
import type { TrustedMessages } from '@/lib/extension/trusted-messages';
import { serverUrl, stored } from '../runtime/stored';
import type { Panel } from './panel';
import { type Identity, readSeenRuts, type Sender, type SiiFrame } from './senders';
import { pageInView, turnPageButton } from './sii-tabs';

/** A handler for each message of a protocol. It gets the message's data and who sent it. */
export type Table<Protocol, From> = {
  [Name in keyof Protocol]: Protocol[Name] extends (...data: infer Data) => infer Reply
    ? (data: Data[0], from: From) => Reply | Promise<Reply>
    : never;
};

interface Messenger {
  onMessage(name: never, handle: (message: { data: unknown; sender: Sender }) => never): unknown;
}

/** Answers a table's messages, from those senders alone whom `admit` recognises. */
export function serve<Protocol, From>(
  messenger: Messenger,
  table: Table<Protocol, From>,
  admit: (sender: Sender, own: Identity) => From | null | false,
  own: Identity,
): void {
  for (const [name, handle] of Object.entries<(data: unknown, from: From) => never>(table as never))
    messenger.onMessage(name as never, ({ data, sender }) => {
      const from = admit(sender, own);
      if (!from) throw new Error('Not allowed.');
      return handle(data, from);
    });
}

export interface ContentParts {
  openPanel(windowId: number, intent: Intent): Promise<void>;
  pageChanged(windowId: number): void;
  isButtonOff(): Promise<boolean>;
  /** False if the tab's top frame is not one of ours. */
  passToTopFrame(from: SiiFrame, ruts: SeenRut[]): Promise<boolean>;
  callFrames(tabId: number): Promise<void>;
}

/** It is given no session and no API, so it has nothing to leak. */
export const contentTable = (parts: ContentParts): Table<ContentMessages, SiiFrame> => ({
  async sawRuts(ruts, from) {
    if (from.frameId === 0) parts.pageChanged(from.windowId);
    const isGathered = from.frameId !== 0 && (await parts.passToTopFrame(from, readSeenRuts(ruts)));
    if (await parts.isButtonOff()) return 'off';
    return isGathered ? 'top' : 'here';
  },
  callFrames: (_, from) => parts.callFrames(from.tabId),
  async openRut(sent, from) {
    const [seen] = readSeenRuts([sent]);
    if (seen) await parts.openPanel(from.windowId, { type: 'open-rut', ...seen });
  },
  openPageRuts: (_, from) => parts.openPanel(from.windowId, { type: 'open-path', path: PAGE_RUTS_PATH }),
});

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
