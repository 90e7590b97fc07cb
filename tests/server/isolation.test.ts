import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Client, PASSWORD, succeeded } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { AS_OF, addInventedClient, inventedClient } from '../support/invented-client.ts';
import { startServer, type TestServer } from '../support/server.ts';

const PUBLIC = [
  'GET /api/auth/setup',
  'GET /api/health',
  'GET /api/openapi.json',
  'GET /downloads/sereno-chrome.zip',
  'POST /api/auth/login',
  'POST /api/auth/logout',
  'POST /api/auth/password-reset',
  'POST /api/auth/refresh',
  'POST /api/installation/restore',
  'POST /api/subscriptions/signup',
];

/** They take ids, and pass over those that are not the caller's. Each has a test of its own. */
const IGNORES_FOREIGN_IDS = ['POST /api/notifications/acknowledge'];

const LAYOUT = {
  name: 'Contable',
  headings: [...'abcdefg'],
  side: 'sales',
  columns: { type: 0, folio: 1, date: 2, rut: 3, net: 4, vat: 5, total: 6 },
  types: [],
};

let server: TestServer;
let owner: Client;
let stranger: Client;
let operations: { name: string; method: string; path: string; described: object }[];
let theirs: Record<string, string>;
let ownersTotal: number;

beforeAll(async () => {
  server = await startServer();
  [owner, stranger] = [await server.signUp(), await server.signUp()];
  const { subject, uploads } = await addInventedClient(owner, 1);
  const run = await owner.evaluate(subject.id, AS_OF);
  const batch = succeeded(await owner.post('/api/pipelines/batch', {}));
  await eventually(async () => (await owner.get(`/api/pipelines/batch/${batch.id}`)).body.finished === 1);
  succeeded(
    await owner.post('/api/parameters', {
      table: 'holidays',
      key: '2029-03-05',
      value: 1,
      source: 'Ley inventada',
      replace: true,
    }),
  );
  const parameters = succeeded(await owner.get('/api/parameters'));
  ownersTotal = run.riskAssessment.exposure.overall.determined.total;
  theirs = {
    'risk-subjects': subject.id,
    pipelines: run._id,
    batch: batch.id,
    query: uploads[0].queryId,
    members: owner.userId,
    sessions: succeeded(await owner.get('/api/account/sessions')).sessions[0].id,
    'api-keys': succeeded(await owner.post('/api/account/api-keys', { name: 'Planilla', scope: 'read' })).id,
    invitations: succeeded(await owner.post('/api/members/invitations', {})).id,
    layouts: succeeded(await owner.post('/api/layouts', LAYOUT)).layouts[0].id,
    parameters: parameters.tables.flatMap((table) => table.added)[0].id,
    noticeId: succeeded(await owner.post(`/api/risk-subjects/${subject.id}/notices`, OTHER_FIELDS)).notices[0].id,
    findingId: run.riskAssessment.findings[0].id,
  };
  const { paths } = succeeded(await owner.get('/api/openapi.json'));
  operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, described]) => ({
      name: `${method.toUpperCase()} ${path}`,
      method: method.toUpperCase(),
      path,
      described,
    })),
  );
});
afterAll(() => server.stop());

const isId = (name: string) => /^(id|ids|against|\w+Ids?)$/.test(name);

const hasIdInPath = (path: string) => path.includes('{id}');

const firstShape = (schema) => (schema?.anyOf ? firstShape(schema.anyOf[0]) : schema);

/** What a route needs beside its ids to get past validation. */
const OTHER_FIELDS = {
  note: 'Revisado',
  idsOrKeys: [],
  year: 2026,
  format: 'xlsx',
  siiPassword: 'clave',
  name: 'Otro nombre',
  metric: 'risk',
  side: 'sales',
  period: '2026-09',
  open: false,
  set: { 48: 0 },
  text: '502 1',
  key: 'f29-missing:2026-09',
  step: 'reviewed',
  tick: 'reviewed',
  kind: 'citacion',
  date: '2026-09-01',
  accessConfirmed: true,
  transcripts: [{ slot: 'f29', known: null, exchanges: [] }],
};

/** A valid request that names only `ids`, or null for a route that takes no id. */
function requestWith({ path, described }, ids: Record<string, string>) {
  const idFor = (name: string) => {
    if (name === 'period') return OTHER_FIELDS.period;
    if (name === 'id')
      return /\/update$|\/risk-subject$/.test(path)
        ? ids['risk-subjects']
        : ids[/\/(batch|invitations|sessions|api-keys)\//.exec(path)?.[1] ?? path.split('/')[2]];
    const id =
      {
        riskSubjectId: ids['risk-subjects'],
        riskSubjectIds: [ids['risk-subjects']],
        queryId: ids.query,
        against: ids.pipelines,
      }[name] ?? ids[name];
    if (!id) throw new Error(`${path} takes an id that this test does not know: ${name}`);
    return id;
  };
  const inQuery = (described.parameters ?? [])
    .filter((parameter) => parameter.in === 'query' && (isId(parameter.name) || parameter.required))
    .map(({ name }) => name);
  const bodySchema = described.requestBody?.content['application/json']?.schema;
  const fields = Object.keys(firstShape(bodySchema)?.properties ?? {});
  if (!hasIdInPath(path) && !inQuery.some(isId) && !fields.some(isId)) return null;
  const query = new URLSearchParams(inQuery.map((name) => [name, OTHER_FIELDS[name] ?? idFor(name)]));
  return {
    url: `${path.replace(/{(\w+)}/g, (_, name) => OTHER_FIELDS[name] ?? idFor(name))}?${query}`,
    body: bodySchema && Object.fromEntries(fields.map((name) => [name, isId(name) ? idFor(name) : OTHER_FIELDS[name]])),
  };
}

test('the document lists as public only these routes', () => {
  expect(operations.length).toBeGreaterThan(60);
  expect(
    operations
      .filter(({ described }) => described.security.length === 0)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(PUBLIC);
});

test('every other route needs a token that this server signed', async () => {
  const [header, claims] = owner.token.split('.');
  const unsigned = `${Buffer.from('{"alg":"none"}').toString('base64url')}.${claims}.`;
  for (const token of [undefined, unsigned, `${header}.${claims}.${stranger.token.split('.')[2]}`])
    for (const { name, method, path } of operations.filter(({ name }) => !PUBLIC.includes(name))) {
      const reply = await Object.assign(server.anonymous(), { token }).request(
        method,
        path.replace(/{\w+}/g, randomUUID()),
      );
      expect([name, reply.status, reply.body.code]).toEqual([name, 401, 'unauthorized']);
    }
});

test.each(["another workspace's", 'malformed'])('every route gives 404 for %s ids', async (kind) => {
  const ids =
    kind === 'malformed' ? Object.fromEntries(Object.keys(theirs).map((name) => [name, 'no-existe'])) : theirs;
  const statuses = {};
  for (const operation of operations.filter(({ name }) => !IGNORES_FOREIGN_IDS.includes(name))) {
    const request = requestWith(operation, ids);
    if (request)
      statuses[operation.name] = (await stranger.request(operation.method, request.url, request.body)).status;
  }
  const [file] = inventedClient(1).files;
  statuses['POST /api/query/upload'] = (
    await stranger.upload(file.name, file.bytes, { riskSubjectId: ids['risk-subjects'] })
  ).status;
  expect(Object.keys(statuses).length).toBeGreaterThan(25);
  expect(Object.entries(statuses).filter(([, status]) => status !== 404)).toEqual([]);
});

test("no route that takes no id shows anything of another workspace's", async () => {
  const { rut, name } = inventedClient(1);
  const secrets = new RegExp([rut, name, owner.email, ownersTotal, ...Object.values(theirs)].join('|'));
  for (const { name: operation, path, described } of operations.filter(
    ({ method, path }) => method === 'GET' && !hasIdInPath(path) && path !== '/mcp',
  )) {
    if (described.parameters?.some(({ name, required }) => required && isId(name))) continue;
    const { status, body } = await stranger.get(`${path.replace('{year}', '2026')}?key=portfolio`);
    expect([operation, status]).toEqual([operation, 200]);
    expect(JSON.stringify(body), operation).not.toMatch(secrets);
  }
});

test('no API key reaches an account, a member, a key, a clave or a backup, and a read key changes nothing', async () => {
  const keyed = async (scope: string) => {
    const { key } = succeeded(await stranger.post('/api/account/api-keys', { name: scope, scope }));
    return Object.assign(server.anonymous(), { token: key });
  };
  const [reader, writer] = [await keyed('read'), await keyed('write')];
  const isPersonal = /\/(account|members|audit|notifications|installation)\b|credentials|fetch$|PATCH \/api\/settings$/;
  const onlyReads = /^GET|\/(screen|preview|read-list|chart|findings|review|export|portfolio|preview|mcp)$/;
  for (const { name, method, path } of operations.filter(({ name }) => !PUBLIC.includes(name))) {
    const refusalOf = async (client: Client) => {
      const { status, body } = await client.request(method, path.replace(/{\w+}/g, randomUUID()));
      return [name, status, body.code];
    };
    if (isPersonal.test(name)) expect(await refusalOf(writer)).toEqual([name, 403, 'not-for-keys']);
    else if (!onlyReads.test(name))
      expect(await refusalOf(reader)).toEqual([name, 403, expect.stringContaining('key')]);
  }
  await expect(writer.socket()).rejects.toMatchObject({ data: { code: 'not-for-keys' } });
});

test("acknowledging another user's notifications does nothing", async () => {
  const pending = async () => (await owner.get('/api/notifications')).body.notifications.map(({ id }) => id);
  const ids = await pending();
  expect(ids).not.toEqual([]);
  await stranger.post('/api/notifications/acknowledge', { ids });
  expect(await pending()).toEqual(ids);
});

test("a socket gets only its own workspace's events, whatever userId it claims", async () => {
  const [ownSocket, claimant] = [await owner.socket(), await stranger.socket({ query: { userId: owner.userId } })];
  const ended = (socket, pipelineId) =>
    socket.events.some(({ payload }) => payload.pipelineId === pipelineId && payload.status === 5);
  const ownersRun = await owner.evaluate(theirs['risk-subjects']);
  await eventually(() => ended(ownSocket, ownersRun._id));
  const strangersRun = await stranger.evaluate((await stranger.addSubject('76900101-8')).id);
  await eventually(() => ended(claimant, strangersRun._id));
  expect(new Set(claimant.events.map(({ payload }) => payload.pipelineId).filter(Boolean))).toEqual(
    new Set([strangersRun._id]),
  );
});

test('the log is JSON lines with no secret, RUT or tax amount', () => {
  const lines = server
    .logs()
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(
    expect.objectContaining({ route: '/api/pipelines/:id', status: 200, userId: owner.userId }),
  );
  const logged = JSON.stringify(lines.map(({ time, pid, ...rest }) => rest));
  for (const secret of [PASSWORD, owner.token, inventedClient(1).rut, `${ownersTotal},`])
    expect(logged).not.toContain(secret);
});
