import { afterAll, beforeAll, expect, test } from 'vitest';
import { rutFromBody } from '../../lib/domain/rut.ts';
import { type Client, succeeded } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { monthOfSales } from '../support/month-files.ts';
import { spreadsheet } from '../support/read-back.ts';
import { addColleague, fetched } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';

let server: TestServer;
let ana: Client;
let bruno: Client;

beforeAll(async () => {
  server = await startServer();
  ana = await server.signUp();
  bruno = await addColleague(server, ana);
});
afterAll(() => server.stop());

const period = '2026-11';

async function client(body: number, fields = {}) {
  const { id, rut } = await ana.addSubject(rutFromBody(body), fields);
  const path = `/api/risk-subjects/${id}/closing/${period}`;
  const row = async (query = '') =>
    (await fetched(ana, `/api/closing${query}`)).clients.find(({ riskSubjectId }) => riskSubjectId === id);
  return {
    ...{ id, path, row, files: monthOfSales(rut) },
    tick: (user: Client, step: string, body = {}) => user.put(`${path}/${step}`, body),
    async receive(...files) {
      for (const { name, bytes } of files) succeeded(await ana.upload(name, bytes));
      return row();
    },
  };
}

test('a month goes from its registers to paid, and back when they or the return change', async () => {
  const { id, path, files, row, tick, receive } = await client(76_000_001, { name: '=1+1 & Cía' });
  expect((await fetched(ana, '/api/closing')).period).toBe(period);
  expect(await row()).toMatchObject({ step: 'registers-missing', f29: 'unknown', toPay: null, dueOn: '2026-12-21' });
  expect((await tick(ana, 'reviewed')).status).toBe(409);
  expect((await ana.get(`${path}/message`)).status).toBe(409);

  expect(await receive(...files.registers(190_000))).toMatchObject({
    step: 'registers-missing',
    note: expect.stringContaining('resumen de ventas'),
  });
  expect(await receive(files.previousReturnWithWages)).toMatchObject({ step: 'draft-incomplete', toPay: null });
  succeeded(await bruno.put(`/api/risk-subjects/${id}/drafts/${period}`, { set: { 48: 0 } }));
  expect(await row()).toMatchObject({ step: 'ready', toPay: 181_000, needsDraft: false });

  const socket = await bruno.socket();
  const both = await Promise.all([ana, bruno].map((user) => tick(user, 'reviewed', { toPay: 181_000 })));
  expect(both[0].body.ticks).toHaveLength(1);
  expect(both[1].body.ticks).toEqual(both[0].body.ticks);
  await eventually(() => socket.events.some(({ name }) => name === 'workspaceChanged'));
  const { text } = await fetched(bruno, `${path}/message`);
  expect(text).toContain('Debe pagar $181.000 a más tardar el 21 de diciembre de 2026.');
  expect(text).toContain(
    '- IVA: $171.000 ($190.000 de sus ventas, menos $19.000 a su favor)\n- Anticipo del impuesto a la renta (PPM): $10.000',
  );
  expect((await tick(bruno, 'told')).body).toMatchObject({ step: 'told', ticks: [{}, { by: 'Bruno Colega' }] });

  expect(await receive(...files.registers(380_000))).toMatchObject({
    step: 'ready',
    sentBack: 'Los registros cambiaron después de la revisión: paga $381.000, no $181.000.',
  });
  expect((await tick(ana, 'reviewed', { toPay: 181_000 })).body.code).toBe('changed-meanwhile');
  expect((await tick(ana, 'reviewed', { toPay: 381_000 })).body.step).toBe('reviewed');

  expect(await receive(files.filed(190_000))).toMatchObject({
    step: 'ready',
    f29: 'filed',
    sentBack: 'El F29 presentado difiere del borrador revisado: paga $181.000, no $381.000.',
  });
  expect(await receive(files.filed(380_000))).toMatchObject({ step: 'filed', sentBack: null });
  expect((await tick(ana, 'paid')).body.step).toBe('paid');

  const { Cierre } = await spreadsheet(
    succeeded(await ana.post('/api/closing/export', { period, riskSubjectIds: [id] })),
  );
  expect(Cierre.rows).toMatchObject([
    {
      Contribuyente: '=1+1 & Cía',
      'Por pagar': 381_000,
      Paso: 'Pagado o postergado',
      Revisado: expect.stringContaining('Ana Lista'),
    },
  ]);
  expect((await ana.delete(`${path}/paid`)).body.step).toBe('filed');
  expect(await row('?period=2026-10')).toMatchObject({ f29: 'filed', ticks: [] });
});

test('a postponement is evidence, and a client with no activities that month is not listed', async () => {
  const { id, path, files, row, receive } = await client(76_000_002);
  expect(await receive(files.previousReturn, files.filed(190_000, { postponed: true }))).toMatchObject({
    step: 'paid',
    toPay: 10_000,
    note: expect.stringContaining('Postergó $171.000 de IVA'),
  });
  expect((await fetched(ana, `${path}/message`)).text).toContain('queda postergado hasta el 22 de febrero de 2027');
  succeeded(await ana.patch('/api/risk-subjects/update', { id, startOfActivities: '2026-10-01' }));
  expect(await row('?period=2026-09')).toBeUndefined();
});

test("`f29` is what the assessment's coverage says, before and after each deadline", { tags: 'slow' }, async () => {
  const [owing, idle] = [await client(76_000_003), await client(76_000_004)];
  await owing.receive(...owing.files.registers(190_000));
  await idle.receive(...idle.files.registers(9500));
  for (const [day, expected] of [
    ['2026-12-15', ['unknown', 'unknown']],
    ['2026-12-23', ['missing', 'unknown']],
    ['2026-12-29', ['missing', 'missing']],
  ]) {
    if (day !== '2026-12-15') await server.setClock(day);
    for (const [index, { id, files, row }] of [owing, idle].entries()) {
      succeeded(await ana.upload(files.unfiled.name, files.unfiled.bytes));
      const { f29 } = await row();
      const { coverage } = (await ana.evaluate(id)).riskAssessment;
      expect([day, f29, coverage.find((month) => month.period === period).f29]).toEqual([day, expected[index], f29]);
    }
  }
});
