import { afterEach, expect, test, vi } from 'vitest';
import { forgetRepliesWith, savedReply, saveReply } from '../../lib/client/saved-replies.ts';
import { clearUserStorage, STORAGE_KEYS } from '../../lib/client/storage.ts';

function useStorageOf(capacity: number) {
  const storage = Object.create({
    getItem: (key) => storage[key] ?? null,
    removeItem: (key) => delete storage[key],
    setItem(key, value) {
      if (Object.values({ ...storage, [key]: value }).join('').length > capacity) throw new Error('Quota exceeded');
      storage[key] = value;
    },
  });
  vi.stubGlobal('localStorage', storage);
  return storage;
}

afterEach(() => vi.unstubAllGlobals());

test('when storage is full the oldest replies give way', () => {
  useStorageOf(2500);
  for (const path of ['/a', '/b', '/a', '/c']) saveReply(path, { data: 'x'.repeat(1000), at: 1 });
  expect(['/a', '/b', '/c'].filter(savedReply)).toEqual(['/a', '/c']);
});

test('a reply that cannot be kept does not leave its older version behind', () => {
  useStorageOf(500);
  saveReply('/a', { data: 'old', at: 1 });
  saveReply('/a', { data: 'x'.repeat(1000), at: 2 });
  expect(savedReply('/a')).toBeNull();
});

test('a damaged entry reads as none', () => {
  useStorageOf(500)[STORAGE_KEYS.reply('/a')] = '{"data":';
  expect(savedReply('/a')).toBeNull();
});

test("a deleted taxpayer's replies go, and logout leaves only the theme", () => {
  const storage = useStorageOf(5000);
  storage[STORAGE_KEYS.theme] = 'dark';
  saveReply('/subjects/id-1', { data: {}, at: 1 });
  saveReply('/subjects', { data: ['id-1'], at: 1 });
  saveReply('/other', { data: {}, at: 1 });
  forgetRepliesWith('id-1');
  expect(['/subjects/id-1', '/subjects', '/other'].filter(savedReply)).toEqual(['/other']);
  clearUserStorage();
  expect(Object.keys(storage)).toEqual([STORAGE_KEYS.theme]);
});
