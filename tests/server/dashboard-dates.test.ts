import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { upcomingDeadlines } from '../../server/features/dashboard/deadlines.ts';
import { indicatorsOn } from '../../server/features/dashboard/indicators.ts';
import { openPortfolio } from '../../server/features/dashboard/portfolio-view.ts';
import { workList } from '../../server/features/dashboard/work-list.ts';
import { connect } from '../../server/infra/database/connect.ts';
import { readSettings } from '../../server/infra/settings.ts';
import { succeeded } from '../support/client.ts';
import { clockAt } from '../support/clock.ts';
import { addInvented } from '../support/invented-subjects.ts';
import { evaluateAll } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';

// These read the server's database from here, with this process's clock, to spare a restart for each date.
let server: TestServer;
let connection: Awaited<ReturnType<typeof connect>>;
let workspaceId: string;
const names = {};

beforeAll(async () => {
  server = await startServer({ env: clockAt('2026-09-02') });
  const client = await server.signUp();
  const add = async (role: string, seed: number, faults: object) => {
    const subject = await addInvented(client, { seed, lastPeriod: '2026-08', today: '2026-09-02', faults });
    names[subject.name] = role;
    return subject;
  };
  await add('filed and owing', 1, { 'sales-left-out': ['2026-06'] });
  await add('unknown', 2, { 'return-not-given': ['2026-08'] });
  await evaluateAll(client);
  await add('pending', 3, { 'return-missing': ['2026-08'] });
  const { id } = await add('pending without day 20', 4, { 'return-missing': ['2026-08'] });
  succeeded(await client.patch('/api/risk-subjects/update', { id, day20: false }));
  [{ id: workspaceId }] = await server.sql('select id from workspaces');
  connection = await connect(readSettings(server.env), { shared: true });
});
afterEach(() => vi.useRealTimers());
afterAll(async () => {
  await connection.close();
  await server.stop();
});

function portfolioAt(santiagoTime: string) {
  vi.setSystemTime(new Date(santiagoTime));
  return openPortfolio(connection.db, { workspaceId }, {});
}

test('the deadline moves past a weekend, and stands until its day ends in Santiago', async () => {
  const { next, deadlines } = await upcomingDeadlines(await portfolioAt('2026-09-21T23:30-03:00'));
  expect(next).toMatchObject({ period: '2026-08', date: '2026-09-21', daysLeft: 0 });
  expect([next.filed.count, next.pending.count, next.unknown.count]).toEqual([1, 2, 1]);
  // 12 October is a holiday.
  expect(deadlines.slice(0, 4).map(({ date }) => date)).toEqual([
    '2026-09-21',
    '2026-09-28',
    '2026-10-13',
    '2026-10-20',
  ]);
});

test('the month that has ended stays on show until the next one ends', async () => {
  const nextOn = async (time: string) => (await upcomingDeadlines(await portfolioAt(time))).next;
  const august = { period: '2026-08', date: '2026-09-28', withPaymentEndedOn: '2026-09-21', filed: { count: 1 } };
  expect(await nextOn('2026-09-22T00:10-03:00')).toMatchObject({ ...august, daysLeft: 6, due: { count: 2 } });
  expect(await nextOn('2026-09-30T23:50-03:00')).toMatchObject({ ...august, daysLeft: -2, unconfirmed: { count: 2 } });
  expect(await nextOn('2026-10-01T00:10-03:00')).toMatchObject({ period: '2026-09', unknown: { count: 4 } });
});

test('deadlines beyond the holiday table are provisional', async () => {
  expect((await upcomingDeadlines(await portfolioAt('2026-09-10T12:00Z'))).provisional).toBe(false);
  expect((await upcomingDeadlines(await portfolioAt('2098-09-10T12:00Z'))).provisional).toBe(true);
});

test("a pending F29 goes before any pesos once its taxpayer's own deadline is near", async () => {
  const listAt = async (time: string) => (await workList(await portfolioAt(time), 10)).items;
  const urgent = (items) =>
    items.filter(({ urgent }) => urgent).map(({ name, reasons }) => [names[name], reasons[0].text]);

  const early = await listAt('2026-09-02T12:00Z');
  expect([urgent(early), names[early[0].name]]).toEqual([[], 'filed and owing']);
  expect(urgent(await listAt('2026-09-14T12:00Z'))).toEqual([
    ['pending without day 20', 'F29 de agosto de 2026 pendiente: vence hoy'],
  ]);
  const late = await listAt('2026-09-16T12:00Z');
  expect(urgent(late.slice(0, 2)).sort()).toEqual([
    ['pending without day 20', 'F29 de agosto de 2026 pendiente: con pago ya venció; sin pago, vence el 28-09-2026'],
    ['pending', 'F29 de agosto de 2026 pendiente: vence el 21-09-2026'],
  ]);
  expect(names[late[2].name]).toBe('filed and owing');
  expect(urgent(await listAt('2026-10-05T12:00Z'))[0][1]).toBe(
    'F29 de agosto de 2026 por confirmar: venció el 28-09-2026, y figuraba sin presentar',
  );
});

test('each indicator is the latest in force, with its own date, and says when a newer one should exist', () => {
  const byKey = (today: string, added = []) =>
    Object.fromEntries(indicatorsOn(today, added).map((own) => [own.key, own]));
  expect(byKey('2026-03-15')).toMatchObject({
    utm: { value: 69_889, dateLabel: 'marzo de 2026', outdated: false },
    uta: { value: 838_668 },
    uf: { value: 39_790.63, dateLabel: '28 de febrero de 2026', outdated: false },
    ipc: { value: 109.7, period: '2026-02', outdated: false },
    interest: { value: 7.92, dateLabel: 'primer semestre de 2026', outdated: false },
  });
  const later = byKey('2098-01-15', [{ table: 'utm', key: '2098-01', value: 99_000, source: 'Diario Oficial' }]);
  expect(later).toMatchObject({
    utm: { value: 99_000, source: 'Diario Oficial', outdated: false },
    uf: { outdated: true },
  });
});
