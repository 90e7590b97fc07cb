import { createJSONStorage, type PersistOptions, type StateStorage } from 'zustand/middleware';

const USER_PREFIX = 'sereno:user:';

/** All that the app keeps in local storage. Whatever is under the user's prefix goes at logout. */
export const STORAGE_KEYS = {
  theme: 'sereno:theme',
  extensionOffer: 'sereno:extension-offer',
  webSession: 'sereno:web-session',
  lastReload: 'sereno:last-reload',
  session: `${USER_PREFIX}session`,
  portfolioView: `${USER_PREFIX}portfolio-view`,
  pipelines: `${USER_PREFIX}pipelines`,
  batch: `${USER_PREFIX}batch`,
  replyIndex: `${USER_PREFIX}replies`,
  /** The number grows with each release whose screens need fields that earlier replies lack. */
  reply: (path: string) => `${USER_PREFIX}reply:2:${path}`,
};

/** Local storage that may be full or blocked: the app then works on, without remembering. */
export const storage = {
  getItem(key: string): string | null {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  },
  setItem(key: string, value: string): boolean {
    try {
      localStorage.setItem(key, value);
      return true;
    } catch {
      return false;
    }
  },
  removeItem(key: string): void {
    if (storage.getItem(key) !== null) localStorage.removeItem(key);
  },
};

export function readStored<Value>(key: string): Value | null {
  try {
    return JSON.parse(storage.getItem(key) ?? 'null');
  } catch {
    return null;
  }
}

export const persistedAs = <State, Kept = State>(
  name: string,
  partialize?: (state: State) => Kept,
): PersistOptions<State, Kept> => ({
  name,
  version: 1,
  storage: createJSONStorage((): StateStorage => storage),
  ...(partialize && { partialize }),
});

export function clearUserStorage(): void {
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(USER_PREFIX)) localStorage.removeItem(key);
  } catch {
    // Blocked storage holds nothing to clear.
  }
}
