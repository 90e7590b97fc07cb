import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { call, ignoreIfGone } from '../../lib/client/api.ts';
import { setHost } from '../../lib/client/current-host.ts';
import { onThoseLeft } from '../../lib/client/queries/subjects.ts';
import { useRemovedSubjects } from '../../lib/client/removed-subjects.ts';

const server = createServer(({ url }, response) => {
  const list = { riskSubjects: [{ id: 'kept' }], totalRiskSubjects: 1 };
  response.writeHead(url.includes('gone') ? 404 : 200).end(JSON.stringify(url.includes('?') ? list : url));
});

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  setHost({
    serverUrl: async () => `http://127.0.0.1:${server.address().port}`,
    session: { accessToken: async () => 'x' },
  });
});
afterAll(() => void server.close());

test('deleting what is already gone succeeds', () =>
  expect(call('deleteSubject', { params: { id: 'gone' } }).catch(ignoreIfGone)).resolves.toBeUndefined());

test('a taxpayer whose deletion went unheard does not block the rest', async () => {
  const act = (ids) => call('getSubject', { params: { id: ids.join() } });
  expect(await onThoseLeft(['gone', 'kept'], act)).toBe('/api/risk-subjects/kept');
  expect([...useRemovedSubjects.getState().ids]).toEqual(['gone']);
  await expect(onThoseLeft(['gone'], act)).rejects.toMatchObject({ status: 404 });
});
