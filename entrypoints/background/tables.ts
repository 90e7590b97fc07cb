import type { Intent, SeenRut } from '@/lib/client/host';
import { PAGE_RUTS_PATH } from '@/lib/client/page-ruts-path';
import type { ContentMessages } from '@/lib/extension/content-messages';
import { type Identity, readSeenRuts, type Sender, type SiiFrame } from './senders';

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
