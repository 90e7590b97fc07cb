import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ApiError } from '../../lib/client/api-error.ts';
import { queryClient, savedFirst } from '../../lib/client/query-client.ts';
import { forgetSubjects } from '../../lib/client/removed-subjects.ts';
import { clearUserStorage, STORAGE_KEYS } from '../../lib/client/storage.ts';
import { useSession } from '../../lib/client/stores/session.ts';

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

const saved = () => Object.keys(localStorage).flatMap((key) => /reply-\["(.*)"/.exec(key)?.[1] ?? []);

async function visit(path: string, queryFn: () => unknown) {
  queryClient.clear();
  const first = await queryClient.fetchQuery({ queryKey: [path], queryFn, persister: savedFirst });
  await new Promise((resume) => setTimeout(resume, 20));
  return [first, queryClient.getQueryData([path])];
}

beforeEach(() => void useSession.setState({ user: { id: 'ana' } }));
afterEach(() => vi.unstubAllGlobals());

test('a saved reply shows first, gives way to the server, and stands in for it while offline', async () => {
  useStorageOf(5000);
  await visit('/a', () => 'old');
  expect(await visit('/a', () => 'new')).toEqual(['old', 'new']);
  expect(await visit('/a', () => Promise.reject(new Error('offline')))).toEqual(['new', 'new']);
});

test('when storage is full the older replies give way', async () => {
  useStorageOf(3000);
  for (const path of ['/a', '/b', '/c']) await visit(path, () => 'x'.repeat(1000));
  expect(saved()).toEqual(['/c']);
});

test('a reply that cannot be kept does not leave its older version behind', async () => {
  useStorageOf(900);
  await visit('/a', () => 'old');
  await visit('/a', () => 'x'.repeat(1000));
  expect(saved()).toEqual([]);
});

test('a deletion takes every saved and idle reply, totals included', async () => {
  useStorageOf(5000);
  await visit('/totals', () => ({ exposure: 5 }));
  forgetSubjects(['id-1']);
  expect([saved(), queryClient.getQueryData(['/totals'])]).toEqual([[], undefined]);
});

test('what the server no longer has is not kept to be shown again', async () => {
  useStorageOf(5000);
  await visit('/a', () => 'old');
  expect(await visit('/a', () => Promise.reject(new ApiError(404, null)))).toEqual(['old', undefined]);
  expect(saved()).toEqual([]);
});

test('logout leaves only the theme, and a reply that lands after it is not kept', async () => {
  const storage = useStorageOf(5000);
  storage[STORAGE_KEYS.theme] = 'dark';
  await visit('/a', () => 'own');
  useSession.setState({ user: null });
  clearUserStorage();
  await visit('/b', () => 'late');
  expect(Object.keys(storage)).toEqual([STORAGE_KEYS.theme]);
});
