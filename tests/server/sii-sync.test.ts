import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { addMonths } from '../../lib/domain/period.ts';
import { filesOf } from '../../server/tax/invented/index.ts';
import { simulatorForTests } from '../sii-simulator/for-tests.ts';
import { monthsAgo, TODAY } from '../sii-simulator/index.ts';
import { succeeded } from '../support/client.ts';
import { uploadAll } from '../support/invented-client.ts';
import { batchEnded, fetched, updatesOf } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { addWithClave, evaluateFromFiles, sourceOf, verdictOf } from '../support/simulated-sii.ts';

const { simulator } = simulatorForTests();
let server: TestServer;
beforeAll(async () => {
  server = await startServer({ env: { SERENO_SOURCES: simulator.origin } });
});
afterAll(() => server.stop());

const periodsAsked = (...calls: string[]) => [...new Set(calls.flatMap(simulator.calls).map(({ period }) => period))];
const details = () => periodsAsked('getDetalleVentaExport', 'getDetalleCompraExport', 'getCtrlAsync');
const rules = (pipeline) => pipeline.riskAssessment.findings.map(({ rule }) => rule);

async function start(...args: Parameters<typeof simulator.add>) {
  const taxpayer = simulator.add(...args);
  const user = await server.signUp();
  const { id } = await addWithClave(user, taxpayer);
  return { taxpayer, user, id, evaluate: () => user.evaluate(id) };
}

test('a taxpayer with only a clave gets the same assessment as from its files', { tags: 'slow' }, async () => {
  const faults = {
    'sales-left-out': [monthsAgo(7)],
    'credit-overclaimed': [monthsAgo(5)],
    'return-missing': [monthsAgo(3)],
    'wrong-rate': [monthsAgo(4)],
    'pending-invoice': [monthsAgo(1)],
  };
  simulator.switches.detailLimit = 9;
  const { taxpayer, user, id, evaluate } = await start({ seed: 10, months: 9, documentsPerMonth: 20, faults });
  const socket = await user.socket();
  const synced = await evaluate();
  const fromFiles = await evaluateFromFiles(await server.signUp(), taxpayer);

  expect(verdictOf(synced)).toEqual(verdictOf(fromFiles));
  expect(synced.riskAssessment.coverage.map(({ fees }) => fees)).toEqual(Array(9).fill(true));
  expect(rules(synced)).toEqual(
    expect.arrayContaining(['debit-underdeclared', 'credit-overdeclared', 'f29-missing', 'vat-rate-mismatch']),
  );
  expect(simulator.calls('obtenerArchivoBLOB').length).toBeGreaterThan(0);
  for (const source of ['sii-public', 'sii-profile', 'sii-rcv', 'sii-f29', 'sii-notices', 'sii-suppliers'])
    expect(sourceOf(synced, source)).toMatchObject({ outcome: 'ok', at: expect.any(String) });
  expect(periodsAsked('getResumen')).toEqual(Array.from({ length: 10 }, (_, index) => monthsAgo(index)));
  expect(updatesOf(socket, synced._id).map(({ progress }) => progress?.label)).toContain(
    `Compras ${monthsAgo(4)}, 4 de 9`,
  );
  expect(await fetched(user, `/api/risk-subjects/${id}`)).toMatchObject({
    name: taxpayer.name,
    riskSubjectType: 'company',
    segment: 'small',
    primaryOffice: 'ÑUÑOA',
    startOfActivities: taxpayer.start,
    day20: true,
    credentials: { state: 'valid' },
  });
  expect([simulator.calls('CAutInicio.cgi').length, simulator.sessions.size]).toEqual([1, 0]);
  socket.close();
});

test('a clave and files also agree where taxes show only in tax codes, sales categories and commissions', async () => {
  const trades = ['drinks', 'mill', 'consignee', 'farmer', 'fixed-assets'] as const;
  const faults = { 'ila-undeclared': [monthsAgo(3)], 'advance-undeclared': [monthsAgo(2)] };
  const { taxpayer, evaluate } = await start({ seed: 9, months: 4, trades, faults });
  const synced = await evaluate();
  expect(rules(synced)).toEqual(expect.arrayContaining(['additional-tax-underdeclared', 'advance-vat-unpaid']));
  expect(verdictOf(synced)).toEqual(verdictOf(await evaluateFromFiles(await server.signUp(), taxpayer)));
});

test('36 months the first time, then only what changed, corrections included', {
  tags: 'slow',
  timeout: 300_000,
}, async () => {
  const period = monthsAgo(20);
  const { taxpayer, evaluate } = await start({ seed: 11, months: 40, faults: { 'sales-left-out': [period] } });
  const first = await evaluate();
  expect(first.riskAssessment.coverage.map((month) => month.period)).toEqual(
    Array.from({ length: 36 }, (_, index) => monthsAgo(36 - index)),
  );
  expect(rules(first)).toContain('debit-underdeclared');
  expect(simulator.log.filter(({ book }) => book).length).toBeLessThan(200);
  expect(simulator.calls('TMBCOC_InformeAnualBheRec.cgi')).toHaveLength(4);

  simulator.reset();
  expect(verdictOf(await evaluate())).toEqual(verdictOf(first));
  expect([details(), simulator.calls('formCompacto'), simulator.calls('getConsultaData')]).toEqual([[], [], []]);

  const honest = simulator.add({ seed: 11, months: 40 });
  simulator.taxpayers.set(taxpayer.rut, taxpayer);
  const { codes } = honest.months.find((month) => month.period === period).f29;
  taxpayer.corrections = { [period]: { folio: '9900000002', filedOn: `${monthsAgo(1)}-03`, codes } };
  const { purchases } = taxpayer.months.find((month) => month.period === monthsAgo(30)).books;
  purchases.push({ ...purchases[0], folio: 999_999 });
  const third = await evaluate();
  expect(details()).toEqual([monthsAgo(30)]);
  expect(third.riskAssessment.documents).toBe(first.riskAssessment.documents + 1);
  expect(rules(third)).not.toContain('debit-underdeclared');
});

test('with no known start, the months before the first activity are not missing returns', async () => {
  const { taxpayer, evaluate } = await start({ seed: 12, months: 4, lastPeriod: monthsAgo(4) }, { start: null });
  const { coverage } = (await evaluate()).riskAssessment;
  expect(coverage[0].period).toBe(taxpayer.months[0].period);
  expect(coverage.find(({ period }) => period === monthsAgo(3))).toMatchObject({ sales: true, f29: 'missing' });
});

test('an F29 list with no data is a missing return only where Mi SII notes one', async () => {
  simulator.switches.emptyReturns = 'null';
  const { taxpayer, evaluate } = await start({
    seed: 19,
    months: 5,
    faults: { 'return-missing': [monthsAgo(3), monthsAgo(1)] },
  });
  const doubtful = await evaluate();
  expect(rules(doubtful)).not.toContain('f29-missing');
  expect(sourceOf(doubtful, 'sii-f29').message).toMatch(/nada más confirma.*F29 de septiembre de 2026\.$/);

  taxpayer.annotations = [{ code: 4310, date: '2026-11-02', html: 'No declarante de F29' }];
  const confirmed = await evaluate();
  expect([rules(confirmed).includes('f29-missing'), sourceOf(confirmed, 'sii-f29').outcome]).toEqual([true, 'ok']);
});

test('a sync lists the notices, and keeps the propuesta of the month falling due', async () => {
  const notices = [{ id: 1, title: 'Citación por diferencias de IVA', date: '2026-12-01' }];
  const { taxpayer, user, id, evaluate } = await start({ seed: 25 }, { notices });
  await evaluate();
  const path = `/api/risk-subjects/${id}`;
  expect((await fetched(user, `${path}/notices`)).notices).toMatchObject([{ kind: 'citacion', date: '2026-12-01' }]);
  expect((await fetched(user, `${path}/proposals/${monthsAgo(1)}`)).proposal.codes).toHaveProperty('115');

  const { period, f29 } = taxpayer.months[0];
  expect(await fetched(user, `${path}/proposals/${period}`)).toEqual({ proposal: null });
  simulator.reset();
  const { proposal } = succeeded(await user.post(`${path}/proposals/${period}/fetch`));
  expect(proposal).toMatchObject({ proposed: true, codes: { 502: f29.codes[502] } });
  expect([simulator.log.filter(({ period }) => period).length, simulator.sessions.size]).toEqual([2, 0]);

  simulator.switches.faults = [{ call: 'getDeclaracionConCondicionesYTipoPropuesta', kind: 'html' }];
  expect((await user.post(`${path}/proposals/${period}/fetch`)).body.message).toContain('no reconoce');
  expect(await fetched(user, `${path}/proposals/${period}`)).toEqual({ proposal });
});

test('a deleted fetch is fetched again', async () => {
  const { user, id, evaluate } = await start({ seed: 13 });
  await evaluate();
  const { queries } = await fetched(user, `/api/query/risk-subject?id=${id}`);
  succeeded(
    await user.delete(
      `/api/query/${queries.find(({ fileName }) => fileName === `SII, ventas ${monthsAgo(3)}`).queryId}`,
    ),
  );
  simulator.reset();
  await evaluate();
  expect(details()).toEqual([monthsAgo(3)]);
});

describe('a failure', () => {
  test.each(['html', 'code-3', 'http-500'] as const)(
    'of every call (%s) leaves uploaded data as it was',
    { tags: 'slow' },
    async (kind) => {
      const { taxpayer, user, evaluate } = await start({ seed: 14, faults: { 'sales-left-out': [monthsAgo(3)] } });
      await uploadAll(user, filesOf(taxpayer));
      simulator.switches.faults = ['getResumen', 'getDeclaracionConEstados'].map((call) => ({ call, kind }));
      const run = await evaluate();
      expect([sourceOf(run, 'sii-rcv').outcome, sourceOf(run, 'sii-f29').outcome]).toEqual(['failed', 'failed']);
      expect(verdictOf(run)).toEqual(verdictOf(await evaluateFromFiles(await server.signUp(), taxpayer)));
      expect(simulator.sessions.size).toBe(0);
    },
  );

  test('of one month leaves it unknown, raises no debt, and is made good by the next run', async () => {
    const { evaluate } = await start({ seed: 15, months: 5 });
    simulator.switches.faults = [
      { call: 'getDetalleCompraExport', period: monthsAgo(3), kind: 'short-detail' },
      { call: 'getDetalleCompra', period: monthsAgo(3), kind: 'short-detail' },
      { call: 'getDeclaracionConEstados', period: monthsAgo(4), kind: 'html' },
    ];
    const run = await evaluate();
    const at = (period: string) => run.riskAssessment.coverage.find((month) => month.period === period);
    expect([at(monthsAgo(3)), at(monthsAgo(4))]).toMatchObject([{ sales: true, purchases: false }, { f29: 'unknown' }]);
    expect(run.riskAssessment.exposure.overall.determined.total).toBe(0);
    expect(sourceOf(run, 'sii-rcv')).toMatchObject({
      outcome: 'failed',
      message: expect.stringContaining('no cuadra'),
    });

    simulator.reset();
    expect(sourceOf(await evaluate(), 'sii-rcv').outcome).toBe('ok');
    expect(details()).toEqual([monthsAgo(3)]);
  });

  test.each(['captcha-message', 'waiting-room'] as const)('%s stops all but the logout', async (kind) => {
    const { evaluate } = await start({ seed: 16, months: 6 });
    simulator.switches.faults = [{ call: 'getResumen', period: monthsAgo(5), kind }];
    expect(sourceOf(await evaluate(), 'sii-rcv').outcome).toBe('failed');
    const last = simulator.log.slice(simulator.log.findIndex(({ period }) => period === monthsAgo(5)));
    expect(last.map(({ call }) => call)).toEqual(['getResumen', 'autTermino.cgi', 'autCierre.cgi']);

    simulator.reset();
    await evaluate();
    expect(periodsAsked('getResumen')).toEqual([0, 1, 2, 5, 6].map(monthsAgo));
  });

  test('of the session is followed by one more login, and no third', async () => {
    const { evaluate } = await start({ seed: 17 });
    simulator.switches.faults = [{ call: 'getResumen', period: monthsAgo(2), kind: 'dead-script', times: 3 }];
    expect(sourceOf(await evaluate(), 'sii-rcv').outcome).toBe('failed');
    expect(simulator.calls('CAutInicio.cgi')).toHaveLength(2);
    expect(sourceOf(await evaluate(), 'sii-rcv').outcome).toBe('ok');
  });

  test('of every optional call spoils nothing else', async () => {
    const { evaluate } = await start({ seed: 18 });
    simulator.switches.faults = [
      ...['CViewCarta.cgi', 'key', 'indicator', 'TMBCOC_InformeAnualBheRec.cgi', 'bte_indiv_cons2', 'getTasaPPMO'].map(
        (call) => ({ call, kind: 'html' as const }),
      ),
      { call: 'getResumen', book: 'purchases-claimed', kind: 'code-2' },
    ];
    const run = await evaluate();
    const outcomes = ['sii-public', 'sii-profile', 'sii-rcv', 'sii-f29', 'sii-fees', 'sii-notices'].map(
      (name) => sourceOf(run, name).outcome,
    );
    expect(outcomes).toEqual(['failed', 'ok', 'ok', 'ok', 'failed', 'failed']);
    expect(run.riskAssessment.coverage.slice(0, 2).map(({ reconciled }) => reconciled)).toEqual([true, true]);
  });
});

describe('public sources', () => {
  test("the SII's marks, closures and annotations become findings in the first run", async () => {
    const annotations = [{ code: 1014, date: '2026-02-03', html: 'Domicilio por <b>acreditar</b>' }];
    const { taxpayer, evaluate } = await start({ seed: 20, documentsPerMonth: 20 }, { annotations });
    const [marked, closed] = new Set(
      taxpayer.months[0].books.purchases.filter(({ type }) => type === 33).map(({ rut }) => rut),
    );
    taxpayer.aggressiveSuppliers = [marked];
    const alertas = [{ grupo: '021', grave: 'N', texto: 'Término de giro', fechaActivacion: '01-02-2020' }];
    simulator.switches.situations[closed] = { conTegi: true, alertaTablas: [{ alertas }] };
    expect(rules(await evaluate())).toEqual(
      expect.arrayContaining(['supplier-observed', 'supplier-not-active', 'sii-annotation']),
    );
  });

  test('with no clave, the look-up fills in the profile and nobody signs in', async () => {
    const taxpayer = simulator.add({ seed: 21 });
    const user = await server.signUp();
    const { id } = await user.addSubject(taxpayer.rut);
    expect(sourceOf(await user.evaluate(id), 'sii-rcv').outcome).toBe('skipped');
    expect(await fetched(user, `/api/risk-subjects/${id}`)).toMatchObject({
      name: taxpayer.name,
      activityType: expect.stringContaining('MATERIALES'),
    });
    expect(simulator.log.filter(({ request }) => request.url.host === 'zeusr.sii.cl')).toEqual([]);
  });

  test.each([
    ['on', 0],
    ['refuses', 1],
  ] as const)('with the captcha %s, %i look-ups are sent', async (publicCaptcha, sent) => {
    simulator.switches.publicCaptcha = publicCaptcha;
    const run = await (await start({ seed: 22 })).evaluate();
    expect(sourceOf(run, 'sii-public').message).toContain('captcha');
    expect(sourceOf(run, 'sii-rcv').outcome).toBe('ok');
    expect(simulator.calls('getConsultaData')).toHaveLength(sent);
  });

  test('indicators extend their tables, and overwrite nothing', async () => {
    const { user, evaluate } = await start({ seed: 23 });
    const ipcOf = async () => (await fetched(user, '/api/parameters')).tables.find(({ table }) => table === 'ipc');
    const { lastKey, lastValue } = await ipcOf();
    simulator.switches.indicators.ipc = [
      { fecha: `${addMonths(lastKey, 1)}-01T03:00:00.000Z`, valor: 0.5 },
      { fecha: `${lastKey}-01T03:00:00.000Z`, valor: 3 },
    ];
    await evaluate();
    expect((await ipcOf()).added).toMatchObject([
      { key: addMonths(lastKey, 1), value: expect.closeTo(lastValue * 1.005, 3) },
    ]);
  });

  test('the sample portfolio reaches nothing', async () => {
    const user = await server.signUp();
    succeeded(await user.post('/api/samples', {}));
    const [{ id }] = (await fetched(user, '/api/risk-subjects')).riskSubjects;
    expect((await user.evaluate(id)).status).toBe(5);
    expect((await user.post(`/api/risk-subjects/${id}/session-sync`)).status).toBe(409);
    expect(simulator.log).toEqual([]);
  });
});

test("a portfolio's first sync is estimated to take longer than its next", async () => {
  const { user } = await start({ seed: 24, months: 6 });
  const estimates = [];
  for (const _ of ['first', 'next']) {
    const batch = succeeded(await user.post('/api/pipelines/batch', {}));
    estimates.push(batch.estimatedSeconds);
    await batchEnded(user, batch.id);
  }
  expect(estimates[1]).toBeGreaterThan(0);
  expect(estimates[0]).toBeGreaterThan(2 * estimates[1]);
});

// These come last, because they move the clock.
test("the SII's limit stops every taxpayer and workspace for an hour, and the sync then resumes", {
  tags: 'slow',
}, async () => {
  const [first, other] = [await start({ seed: 16, months: 6 }), await start({ seed: 26 })];
  simulator.switches.faults = [
    { call: 'getResumen', period: monthsAgo(5), kind: 'limit-429' },
    { call: 'autTermino.cgi', kind: 'http-429' },
  ];
  const resumes = /limitó las consultas.* antes de las 13:\d\d/;
  expect(sourceOf(await first.evaluate(), 'sii-rcv')).toMatchObject({
    outcome: 'failed',
    message: expect.stringMatching(resumes),
  });
  expect((await other.evaluate()).errorDetails).toMatch(resumes);
  for (const route of ['session-sync', `proposals/${monthsAgo(1)}/fetch`])
    expect((await other.user.post(`/api/risk-subjects/${other.id}/${route}`)).body.message).toMatch(resumes);
  const toSii = simulator.log.filter(({ call }) => call !== 'indicator');
  const last = toSii.slice(toSii.findIndex(({ period }) => period === monthsAgo(5)));
  expect([last.map(({ call }) => call), simulator.sessions.size]).toEqual([['getResumen', 'autTermino.cgi'], 1]);

  simulator.reset();
  // A person resumes it here. The server would resume both by itself, as first-day.test.ts shows.
  expect(
    await server.sql('update sii_syncs set resumes_at = null where resumes_at is not null returning 1'),
  ).toHaveLength(2);
  await server.setClock(`${TODAY}T14:00-03:00`);
  expect(sourceOf(await first.evaluate(), 'sii-rcv').outcome).toBe('ok');
  expect([periodsAsked('getResumen'), simulator.sessions.size]).toEqual([[0, 1, 2, 5, 6].map(monthsAgo), 0]);
});

test('in January, a service with no IPC is enough while it has the UTM, and one that stopped is named', {
  tags: 'slow',
}, async () => {
  await server.setClock('2027-01-12');
  const evaluated = async (seed: number) => (await start({ seed, faults: { 'sales-left-out': 'always' } })).evaluate();
  const stalled = await evaluated(27);
  expect(sourceOf(stalled, 'indicators').message).toMatch(
    /UTM después de diciembre de 2026, ni IPC después de octubre/,
  );
  expect(stalled.riskAssessment.exposure.provisionalTables).toContain('ipc');

  simulator.switches.indicators.utm = [{ fecha: '2027-01-01T03:00:00.000Z', valor: 73_020 }];
  expect((await evaluated(28)).riskAssessment.exposure.provisionalTables).toEqual(['interest']);
});
