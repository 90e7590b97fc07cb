import { browser } from 'wxt/browser';
import type { Intent } from '../client/host.ts';
import type { RememberedSession, Slot } from '../client/session.ts';

export const DEFAULT_SERVER = 'http://127.0.0.1:8720';

function slot<Value>(area: 'local' | 'session', key: string): Slot<Value> {
  return {
    read: async () => ((await browser.storage[area].get(key))[key] as Value | undefined) ?? null,
    write: (value) =>
      value === null ? browser.storage[area].remove(key) : browser.storage[area].set({ [key]: value }),
  };
}

export interface ShownNotification {
  id: string;
  path: string;
}

/** Every key that the extension stores. Only the worker writes them. `session` is memory; `local` is disk. */
export const stored = {
  serverUrl: slot<string>('local', 'serverUrl'),
  remembered: slot<RememberedSession>('local', 'session'),
  pageButtonOff: slot<true>('local', 'pageButtonOff'),
  shownNotifications: slot<ShownNotification[]>('local', 'shownNotifications'),
  token: slot<string>('session', 'accessToken'),
  intent: slot<Intent>('session', 'intent'),
};

export const serverUrl = async (): Promise<string> => (await stored.serverUrl.read()) ?? DEFAULT_SERVER;
