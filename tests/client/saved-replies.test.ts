import { afterEach, expect, test, vi } from 'vitest';
import { ApiError } from '../../lib/client/api-error.ts';
import { queryClient } from '../../lib/client/query-client.ts';
import { forgetSubjects } from '../../lib/client/removed-subjects.ts';
import { savedReply, saveReply } from '../../lib/client/saved-replies.ts';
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

test('a deletion takes every saved and idle reply, totals included', () => {
  useStorageOf(5000);
  saveReply('/subjects', { data: ['id-1'], at: 1 });
  saveReply('/totals', { data: { exposure: 5 }, at: 1 });
  queryClient.setQueryData(['/totals'], { exposure: 5 });
  forgetSubjects(['id-1']);
  expect([['/subjects', '/totals'].filter(savedReply), queryClient.getQueryData(['/totals'])]).toEqual([[], undefined]);
});

test('what the server no longer has is not kept to be shown again', async () => {
  useStorageOf(5000);
  saveReply('/a', { data: 'old', at: 1 });
  const queryFn = () => Promise.reject(new ApiError(404, null));
  await queryClient.prefetchQuery({ queryKey: ['/a'], queryFn, initialData: 'old', meta: { savedAs: '/a' } });
  expect([savedReply('/a'), queryClient.getQueryData(['/a'])]).toEqual([null, undefined]);
});

test('logout leaves only the theme', () => {
  const storage = useStorageOf(5000);
  storage[STORAGE_KEYS.theme] = 'dark';
  saveReply('/other', { data: {}, at: 1 });
  clearUserStorage();
  expect(Object.keys(storage)).toEqual([STORAGE_KEYS.theme]);
});
