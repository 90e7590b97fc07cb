import { createJSONStorage, type PersistOptions, type StateStorage } from 'zustand/middleware';

const USER_PREFIX = 'sereno:user:';

/** All that the app keeps in local storage. Whatever is under the user's prefix goes at logout. */
export const STORAGE_KEYS = {
  theme: 'sereno:theme',
  extensionOffer: 'sereno:extension-offer',
  followTab: 'sereno:follow-tab',
  webSession: 'sereno:web-session',
  lastReload: 'sereno:last-reload',
  session: `${USER_PREFIX}session`,
  portfolioView: `${USER_PREFIX}portfolio-view`,
  pipelines: `${USER_PREFIX}pipelines`,
  batch: `${USER_PREFIX}batch`,
  replies: `${USER_PREFIX}reply`,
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
      // Saved replies give way to whatever is newer.
      return forgetReplies() && storage.setItem(key, value);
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

export const forgetReplies = (): boolean => clearStorage(STORAGE_KEYS.replies);

export const clearUserStorage = (): boolean => clearStorage(USER_PREFIX);

/** True if there was anything under that prefix. */
function clearStorage(prefix: string): boolean {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    for (const key of keys) localStorage.removeItem(key);
    return keys.length > 0;
  } catch {
    return false;
  }
}
