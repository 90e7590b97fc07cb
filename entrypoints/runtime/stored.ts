import { browser } from 'wxt/browser';
import type { Intent } from '@/lib/client/host';
import type { RememberedSession, Slot } from '@/lib/client/session';
import { isInTheClear } from '@/lib/extension/server-address';
import type { PanelKind } from '@/lib/extension/trusted-messages';

const DEFAULT_SERVER = 'http://127.0.0.1:8720';

function slot<Value>(area: 'local' | 'session', keyOf: string | (() => Promise<string>)): Slot<Value> {
  const findKey = async () => (typeof keyOf === 'string' ? keyOf : keyOf());
  return {
    async read() {
      const key = await findKey();
      return ((await browser.storage[area].get(key))[key] as Value | undefined) ?? null;
    },
    async write(value) {
      const key = await findKey();
      await (value === null ? browser.storage[area].remove(key) : browser.storage[area].set({ [key]: value }));
    },
  };
}

export interface WaitingIntent {
  intent: Intent;
  windowId: number;
  takers: PanelKind[];
  at: number;
}

/** Every key that the extension stores. Only the worker writes them. `session` is memory; `local` is disk. */
export const stored = {
  serverUrl: slot<string>('local', 'serverUrl'),
  /** By server, so that a logout still owed to one is not paid to another. */
  remembered: slot<RememberedSession>('local', async (): Promise<string> => `session:${await serverUrl()}`),
  pageButtonOff: slot<true>('local', 'pageButtonOff'),
  shownNotifications: slot<string[]>('local', 'shownNotifications'),
  token: slot<string>('session', 'accessToken'),
  intent: slot<WaitingIntent>('session', 'intent'),
};

export async function serverUrl(): Promise<string> {
  const chosen = await stored.serverUrl.read();
  return chosen && !isInTheClear(chosen) ? chosen : DEFAULT_SERVER;
}
