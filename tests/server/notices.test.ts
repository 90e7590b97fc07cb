import { afterAll, beforeAll, expect, test } from 'vitest';
import { addDays } from '../../lib/domain/calendar-date.ts';
import { keepSiiNotices } from '../../server/features/clients/notices/store.ts';
import { requireSubject } from '../../server/features/clients/subjects/subject.ts';
import { today } from '../../server/infra/clock.ts';
import { succeeded } from '../support/client.ts';
import { TODAY } from '../support/clock.ts';
import { eventually } from '../support/eventually.ts';
import { connectTo } from '../support/open-database.ts';
import { startServer, type TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

async function withClient() {
  const user = await server.signUp();
  const { id } = await user.addSubject('76900101-8');
  return { user, id, path: `/api/risk-subjects/${id}/notices` };
}

const notificationsOf = async (user) => (await user.get('/api/notifications')).body.notifications;

test("an analyst's citación gets its deadline, which follows its date until it is edited", async () => {
  const { user, path } = await withClient();
  const { notices } = succeeded(await user.post(path, { kind: 'citacion', date: '2026-12-01', title: 'N° 12' }));
  expect(notices).toMatchObject([{ dueOn: '2027-01-04', dueEdited: false, pending: true }]);
  const edit = async (fields) => succeeded(await user.patch(`${path}/${notices[0].id}`, fields)).notices[0];

  expect(await edit({ date: '2026-11-10' })).toMatchObject({ dueOn: '2026-12-10', title: 'N° 12' });
  expect(await edit({ dueOn: '2027-01-11' })).toMatchObject({ dueOn: '2027-01-11', dueEdited: true });
  expect(await edit({ closed: true })).toMatchObject({ dueOn: '2027-01-11', pending: false });
  expect(await edit({ closed: false, dueOn: null })).toMatchObject({ dueOn: '2026-12-10', pending: true });
  for (const fields of [{ date: '2026-12-16' }, { date: '0026-12-01' }, { dueOn: '2026-11-09' }, { kind: 'multa' }])
    expect((await user.patch(`${path}/${notices[0].id}`, fields)).status, JSON.stringify(fields)).toBe(400);
  expect(succeeded(await user.delete(`${path}/${notices[0].id}`)).notices).toEqual([]);
});

test('a pending notice is on the work list and among the deadlines, until it is closed', async () => {
  const { user, path } = await withClient();
  await user.addSubject('76900100-K');
  const seen = async () => ({
    first: succeeded(await user.get('/api/dashboard/portfolio')).items[0],
    dates: succeeded(await user.get('/api/dashboard/deadlines/upcoming')).deadlines.map(
      ({ title, date }) => `${title} ${date}`,
    ),
    listed: succeeded(await user.get('/api/risk-subjects?view=with-notices')).totalRiskSubjects,
  });
  const before = await seen();
  expect(before.dates).toContain('Declaración jurada 1887 2027-03-29');
  const { notices } = succeeded(await user.post(path, { kind: 'citacion', date: '2026-12-01' }));
  const { first, dates, listed } = await seen();
  expect([first.rut, first.urgent, listed]).toEqual(['76900101-8', true, 1]);
  expect(first.reasons[0].text).toBe('Citación del 01-12-2026: el plazo vence el 04-01-2027');
  expect(dates).toContain('Citación de 76.900.101-8 2027-01-04');
  await user.patch(`${path}/${notices[0].id}`, { closed: true });
  expect(await seen()).toEqual(before);
});

test('postponed IVA is on Resumen and among the deadlines, until it is marked as paid', { tags: 'slow' }, async () => {
  const { user, id } = await withClient();
  const rows = ['2026-08', '2026-09'].flatMap((period) => [502, 538, 755].map((code) => `${period};${code};190000`));
  succeeded(await user.upload('f29.csv', ['Periodo;Codigo;Valor', ...rows].join('\n'), { riskSubjectId: id }));
  await user.evaluate(id);
  const upcoming = async () => succeeded(await user.get('/api/dashboard/deadlines/upcoming'));
  const { postponed, deadlines } = await upcoming();
  expect(postponed).toMatchObject({
    coming: { amount: 190_000, items: [{ period: '2026-09', dueOn: '2026-12-21' }] },
    unconfirmed: { amount: 190_000, items: [{ period: '2026-08', dueOn: '2026-11-20' }] },
  });
  expect(deadlines).toContainEqual(
    expect.objectContaining({ title: 'IVA postergado de septiembre de 2026', daysLeft: 6 }),
  );
  succeeded(await user.put(`/api/risk-subjects/${id}/paid-postponements/2026-09`, {}));
  expect((await upcoming()).postponed).toMatchObject({ coming: { count: 0 }, unconfirmed: { count: 1 } });

  await user.delete(`/api/risk-subjects/${id}/paid-postponements/2026-09`);
  await eventually(async () => !succeeded(await user.get(`/api/risk-subjects/${id}`)).assessment.outdated.length);
  await server.setClock('2026-12-17');
  const [item] = succeeded(await user.get('/api/dashboard/portfolio')).items;
  await server.setClock(TODAY);
  expect(item.reasons).toContainEqual({
    kind: 'postponed-vat',
    text: 'IVA postergado por $190.000: vence el 21-12-2026',
  });
});

test('colleagues are told of it, until its taxpayer is deleted', async () => {
  const { user, id, path } = await withClient();
  const { token } = succeeded(await user.post('/api/members/invitations', {}));
  const colleague = await server.signUp({ invitation: token });
  await user.post(path, { kind: 'citacion', date: '2026-12-01' });
  expect(await notificationsOf(user)).toEqual([]);
  expect(await notificationsOf(colleague)).toMatchObject([
    { message: 'Citación del 01-12-2026: el plazo vence el 04-01-2027.' },
  ]);
  await user.delete(`/api/risk-subjects/${id}`);
  expect(await notificationsOf(colleague)).toEqual([]);
});

test("the SII's lists are kept once, as they are, and only what is new is notified", async () => {
  const { user, id, path } = await withClient();
  const { db, close } = await connectTo(server);
  const [{ workspace_id }] = await server.sql('select workspace_id from users where id = $1', [user.userId]);
  const subject = await requireSubject(db, workspace_id, id);
  const keep = (lists) => keepSiiNotices({ db, events: { toUser() {} } }, subject, lists);
  const item = (id, daysAgo, title) => ({ id, date: addDays(today(), -daysAgo), title, type: null, period: null });
  const formal = [item('1', 3, 'Citación <b>N° 7</b>'), item('2', 400, 'Liquidación N° 3')];
  const letters = [item('1', 90, 'Recordatorio: paga el giro N° 4')];

  await keep({ formal, letters });
  const first = succeeded(await user.get(path));
  expect(first.checked).toMatchObject({ by: null, complete: true });
  expect(first.notices).toMatchObject([
    { kind: 'citacion', title: 'Citación <b>N° 7</b>', pending: true },
    { kind: 'letter', pending: false, closed: null },
    { kind: 'liquidacion', pending: false, closed: { by: null } },
  ]);
  const own = `${path}/${first.notices[0].id}`;
  expect([(await user.delete(own)).status, (await user.patch(own, { title: 'Otra' })).status]).toEqual([409, 409]);

  await user.patch(own, { closed: true });
  await keep({ formal, letters: null });
  await close();
  const second = succeeded(await user.get(path));
  expect(second.checked.complete).toBe(false);
  expect(second.notices.map(({ pending }) => pending)).toEqual([false, false, false]);
  expect(await server.sql('select 1 from notifications where user_id = $1', [user.userId])).toHaveLength(1);
});
