import { afterAll, beforeAll, expect, test } from 'vitest';
import { succeeded } from '../support/client.ts';
import { addInventedClient } from '../support/invented-client.ts';
import { fetched } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { sourceOf } from '../support/simulated-sii.ts';

/** With SERENO_SOURCES unset a request would go to the real SII, so this server cannot make one: it only says so. */
const NO_FETCH = `globalThis.fetch = async (url) => { console.log('OUTBOUND', url); throw new Error('no fetch') }`;

let server: TestServer;
beforeAll(async () => {
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(NO_FETCH)}`;
  server = await startServer({ env: { SERENO_SOURCES: undefined, NODE_OPTIONS } });
});
afterAll(() => server.stop());

test('nothing goes out while the switch is off, nor by turning it on', async () => {
  const admin = await server.signUp();
  const { subject } = await addInventedClient(admin, 50);
  succeeded(await admin.patch(`/api/risk-subjects/${subject.id}/update-credentials`, { siiPassword: 'una-clave' }));
  const run = await admin.evaluate(subject.id);
  for (const source of ['sii-public', 'sii-rcv'])
    expect(sourceOf(run, source)).toMatchObject({
      outcome: 'skipped',
      message: expect.stringContaining('desactivadas'),
    });

  succeeded(await admin.patch('/api/settings', { onlineSources: true }));
  expect((await fetched(admin, '/api/settings')).onlineSources).toBe(true);
  await server.kill('SIGTERM');
  expect(server.logs()).not.toContain('OUTBOUND');
});

test('public indicators have a switch of their own, which contacts only their service', async () => {
  await server.restart();
  const admin = await server.signUp();
  expect((await admin.post('/api/parameters/refresh')).body.code).toBe('indicators-off');
  expect(succeeded(await admin.patch('/api/settings', { publicIndicators: true }))).toMatchObject({
    publicIndicators: true,
    onlineSources: false,
  });
  expect(succeeded(await admin.post('/api/parameters/refresh')).message).toContain('no respondió');
  await expect.poll(server.logs).toContain('OUTBOUND https://mindicador.cl/api/utm/2027');
  expect(server.logs()).not.toMatch(/OUTBOUND \S*sii\.cl/);
  expect(
    succeeded(await admin.patch('/api/settings', { publicIndicators: false, onlineSources: true })).publicIndicators,
  ).toBe(false);
});
