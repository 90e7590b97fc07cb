import { Client as McpClient, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Assessment } from '../../lib/contracts/assessment.ts';
import { type Client, succeeded } from '../support/client.ts';
import { addInvented, owing } from '../support/invented-subjects.ts';
import { startServer, type TestServer } from '../support/server.ts';

let server: TestServer;
let ana: Client;
let assistant: McpClient;
let debtor: { id: string; rut: string };
let assessment: Assessment;

const keyOf = async (user: Client) =>
  succeeded(await user.post('/api/account/api-keys', { name: 'Asistente', scope: 'read' })).key;

async function connect(user: Client, options = {}) {
  const client = new McpClient({ name: 'test', version: '1' }, options);
  const requestInit = { headers: { authorization: `Bearer ${await keyOf(user)}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', server.url), { requestInit }));
  return client;
}

async function ask(name: string, input = {}, client = assistant) {
  const {
    isError,
    content: [{ text }],
  } = await client.callTool({ name, arguments: input });
  if (isError) throw new Error(text);
  expect(text.length).toBeLessThan(16_000);
  return JSON.parse(text);
}

beforeAll(async () => {
  server = await startServer();
  ana = await server.signUp();
  debtor = await addInvented(ana, owing(1));
  assessment = (await ana.evaluate(debtor.id)).riskAssessment;
  await ana.addSubject('76900101-8', { name: 'Sin Datos SpA' });
  assistant = await connect(ana);
});
afterAll(() => server.stop());

test.each([
  ['2025', {}],
  ['2026', { versionNegotiation: { mode: 'auto' } }],
])('every tool only reads, in the protocol of %s', async (year, options) => {
  const client = await connect(ana, options);
  expect(client.getNegotiatedProtocolVersion()).toContain(year);
  const { tools } = await client.listTools();
  expect(tools.length).toBeGreaterThan(4);
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint)).toEqual([]);
  expect((await ask('list_clients', {}, client)).total).toBe(2);
});

test('it says who owes and why, with the date and what was not checked', async () => {
  const {
    today,
    clients: [first],
    nextPage,
  } = await ask('list_clients');
  expect([today, nextPage]).toEqual(['2026-12-15', null]);
  expect(first).toMatchObject({
    rut: debtor.rut,
    asOf: today,
    determined: assessment.exposure.overall.determined.total,
  });

  const { findings, notChecked } = await ask('get_findings', { client: debtor.rut });
  const [{ id, amount, evidenceCount }] = assessment.findings;
  expect(findings[0]).toMatchObject({ id, amount });
  expect(findings[0].evidence).toContainEqual(expect.objectContaining({ folio: expect.any(Number) }));
  expect(notChecked).not.toEqual([]);
  const { total, evidence } = await ask('get_evidence', { client: debtor.id, findingId: id });
  expect([total, evidence.length]).toEqual([evidenceCount, Math.min(evidenceCount, 20)]);
});

test("a draft and the board have the screen's figures", async () => {
  const { codes } = succeeded(await ana.get(`/api/risk-subjects/${debtor.id}/drafts/2026-09`));
  const { boxes } = await ask('get_draft', { client: debtor.rut, period: '2026-09' });
  expect(boxes.find(({ code }) => code === '502').value).toBe(codes[502]);
  const board = await ask('get_closing', { step: 'registers-missing' });
  expect(board.period).toBe('2026-11');
  expect(board.clients.find(({ name }) => name === 'Sin Datos SpA')).toMatchObject({ toPay: null });
});

test('what is unknown is never 0', async () => {
  const client = 'sin datos';
  expect(await ask('get_findings', { client })).toMatchObject({
    client: { determined: null, contingent: null, openFindings: null },
    findings: null,
  });
  const draft = await ask('get_draft', { client });
  expect(draft.complete).toBe(false);
  expect(draft.results.map(({ pesos }) => pesos)).toEqual([null, null]);
  expect(draft.boxes.filter(({ value }) => value === 0)).toEqual([]);
  await expect(ask('get_year', { client: debtor.rut, year: 2026 })).rejects.toThrow('régimen');
  succeeded(await ana.patch('/api/risk-subjects/update', { id: debtor.id, regime: 'pro-pyme' }));
  const year = await ask('get_year', { client: debtor.rut, year: 2026 });
  expect([year.complete, year.results[0].pesos]).toEqual([false, null]);
});

test("another workspace's key finds nothing", async () => {
  const stranger = await connect(await server.signUp());
  expect((await ask('list_clients', {}, stranger)).clients).toEqual([]);
  for (const client of [debtor.id, debtor.rut])
    await expect(ask('get_findings', { client }, stranger)).rejects.toThrow(/No se encontró|Ningún cliente/);
});

test("it needs a key, refuses another site's page, and opens no stream", async () => {
  const ping = { jsonrpc: '2.0', id: 1, method: 'ping' };
  const accept = 'application/json, text/event-stream';
  const program = Object.assign(server.anonymous(), { token: await keyOf(ana) });
  expect((await server.anonymous().request('POST', '/mcp', ping, { accept })).status).toBe(401);
  expect((await program.request('POST', '/mcp', ping, { accept })).body).toEqual({ jsonrpc: '2.0', id: 1, result: {} });
  expect((await program.request('POST', '/mcp', ping, { accept, origin: 'https://otro.example' })).status).toBe(403);
  expect((await program.get('/mcp')).status).toBe(405);
});
