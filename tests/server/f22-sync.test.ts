import { afterAll, beforeAll, expect, test } from 'vitest';
import { readSlot } from '../../lib/sii/slots.ts';
import { transcribe } from '../../lib/sii/transcript.ts';
import { contentOf } from '../../server/features/sii/sync/pack-readings.ts';
import { ACCOUNT } from '../sii-simulator/f22.ts';
import { simulatorForTests } from '../sii-simulator/for-tests.ts';
import { succeeded } from '../support/client.ts';
import { fetched } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { addWithClave, sourceOf } from '../support/simulated-sii.ts';

const { simulator, signedIn } = simulatorForTests();
let server: TestServer;
beforeAll(async () => {
  server = await startServer({ env: { SERENO_SOURCES: simulator.origin } });
});
afterAll(() => server.stop());

const codes = { 1400: 8_000_000, 1410: 8_000_000, 1409: 9_000_000, 1430: 9_000_000, 1440: -1_000_000 };
const observation = { codigo: 'G37', descripcion: 'Retiros según su declaración', url: 'https://www.sii.cl/g37' };
const taxpayer = simulator.add(
  { seed: 8, months: 12, documentsPerMonth: 2 },
  {
    f22s: {
      2026: [
        { folio: '301', filedOn: '2026-04-20', codes },
        { folio: '302', filedOn: '2026-09-02', codes, observations: [observation] },
      ],
    },
  },
);
const april = { rut: taxpayer.rut, period: '2026-04', open: false };
const wanted = { slot: 'f22', known: null } as const;
const read = async (month = april) => contentOf(month, await signedIn(taxpayer, (sii) => readSlot(sii, month, wanted)));
const ofF22 = ({ riskAssessment }) =>
  riskAssessment.findings.filter(({ rule }) => /^f22-(obs|missing|late|filed)/.test(rule));

test('an F22 is read with the one that it replaced, its observations, and no bank or address', async () => {
  const { parts } = await read();
  expect(parts).toMatchObject([
    { kind: 'f22', period: '2025', returns: [{ filedOn: '2026-04-20' }, { folio: '302', doubt: null }] },
  ]);
  expect(parts[0].returns[1].codes).toEqual(codes);
  expect(parts[0].returns[1].observations).toEqual([
    { code: 'G37', text: observation.descripcion, url: observation.url },
  ]);
  expect(JSON.stringify(parts)).not.toMatch(new RegExp(`${ACCOUNT}|PASAJE`));
  expect((await read({ ...april, period: '2025-04' })).parts).toMatchObject([{ period: '2024', returns: [] }]);
});

test.each(['html', 'empty-object', 'null-data'] as const)('a reply with %s is never "none"', async (kind) => {
  simulator.switches.faults = [{ call: 'buscaDeclVgte', kind }];
  await expect(read()).rejects.toMatchObject({ kind: 'unexpected' });
  simulator.switches.faults = [{ call: 'situacionObservacion', kind }];
  const { failure, parts } = await read();
  expect([failure, parts[0].returns[1].observations]).toEqual(['unexpected', undefined]);
});

test("a clave and the analyst's session give the same observation, and a later sync drops it", {
  tags: 'slow',
}, async () => {
  const user = await server.signUp();
  const { id } = await addWithClave(user, taxpayer);
  const run = await user.evaluate(id);
  expect(sourceOf(run, 'sii-f22').outcome).toBe('ok');
  const expected = [
    { rule: 'f22-observed', period: '2025', message: expect.stringContaining(observation.descripcion) },
  ];
  expect(ofF22(run)).toMatchObject(expected);
  expect(simulator.calls('buscaDeclVgte')).toHaveLength(1);

  const other = await server.signUp();
  const byTab = (await other.addSubject(taxpayer.rut)).id;
  const [, exchanges] = await signedIn(taxpayer, (live) => transcribe(live, (sii) => readSlot(sii, april, wanted)));
  const month = { period: april.period, open: false, accessConfirmed: true, transcripts: [{ ...wanted, exchanges }] };
  succeeded(await other.post(`/api/risk-subjects/${byTab}/session-sync/months`, month));
  expect((await fetched(other, `/api/query/risk-subject?id=${byTab}`)).queries).toMatchObject([{ kind: 'f22' }]);
  expect(ofF22(await other.evaluate(byTab))).toMatchObject(expected);

  taxpayer.f22s[2026][1].observations = [];
  expect(ofF22(await user.evaluate(id))).toEqual([]);
});
