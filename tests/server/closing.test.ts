import { afterAll, beforeAll, expect, test } from 'vitest';
import { rutFromBody } from '../../lib/domain/rut.ts';
import { type Client, succeeded } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { addSeller, monthOfSales } from '../support/month-files.ts';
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
  const { id, rut } = await addSeller(ana, rutFromBody(body), fields);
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

  const [sales, purchases] = files.registers(190_000);
  expect(await receive(sales)).toMatchObject({ step: 'registers-missing', note: 'Falta el registro de compras.' });
  await receive(purchases);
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

  expect(await receive(files.filed(190_000))).toMatchObject({ step: 'filed', f29: 'filed', stillToPay: 381_000 });
  expect((await receive(files.filed(380_000))).difference).toBeNull();
  expect((await tick(ana, 'paid')).body.step).toBe('paid');

  const { Cierre } = await spreadsheet(
    succeeded(await ana.post('/api/closing/export', { period, riskSubjectIds: [id] })),
  );
  expect(Cierre.rows).toMatchObject([
    {
      Contribuyente: '=1+1 & Cía',
      'Monto pagado': 381_000,
      'Por pagar': 0,
      Paso: 'Pagado',
      Revisado: expect.stringContaining('Ana Lista'),
    },
  ]);
  expect((await ana.delete(`${path}/paid`)).body.step).toBe('filed');
  expect(await row('?period=2026-10')).toMatchObject({ f29: 'filed', ticks: [] });
});

test('a register that changes after the payment leaves what was paid, and shows what is still owed', async () => {
  const { path, files, tick, receive } = await client(76_000_005);
  await receive(files.previousReturn, ...files.registers(190_000));
  for (const step of ['filed', 'paid']) succeeded(await tick(ana, step, { toPay: 181_000 }));
  expect(await receive(...files.registers(380_000))).toMatchObject({
    step: 'filed',
    ...{ owed: 381_000, declared: 181_000, paid: 181_000, stillToPay: 200_000 },
    note: 'Se pagaron $181.000, y faltan $200.000.',
  });
  expect((await fetched(ana, `${path}/message`)).text).toContain('Se pagaron $181.000. Aún debe pagar $200.000');
  expect((await tick(bruno, 'filed')).body.declared).toBe(181_000);
  expect((await tick(bruno, 'filed', { toPay: 381_000 })).body).toMatchObject({
    difference: null,
    stillToPay: 200_000,
  });
  expect((await tick(bruno, 'paid', { toPay: 381_000 })).body).toMatchObject({
    step: 'paid',
    pastTicks: ['filed', 'paid'].map((step) => ({ step, by: 'Ana Lista', amount: 181_000 })),
  });
  expect((await ana.delete(`${path}/filed`)).body).toMatchObject({ step: 'ready', ticks: [], stillToPay: 381_000 });
});

test('a filed return that falls short says by how much, and accepting that takes a reason that stays', async () => {
  const { path, files, tick, receive } = await client(76_000_006);
  await receive(files.previousReturn, ...files.registers(190_000), files.filed(190_000));
  for (const step of ['reviewed', 'paid']) succeeded(await tick(ana, step));
  expect(await receive(...files.registers(380_000))).toMatchObject({
    step: 'filed',
    stillToPay: 200_000,
    sentBack:
      'Según sus registros, el F29 presentado declara $200.000 de menos. Rectificarlo no tiene recargos hasta el 21-12-2026.',
  });
  expect((await fetched(ana, `${path}/message`)).text).toContain('corresponden $200.000 más');
  expect((await tick(bruno, 'reviewed', { reason: ' ' })).body.code).toBe('reason-needed');
  expect((await tick(bruno, 'reviewed', { reason: 'Se anula', short: 1 })).body.code).toBe('changed-meanwhile');
  expect((await tick(bruno, 'reviewed', { reason: 'Se anula' })).body).toMatchObject({
    step: 'paid',
    stillToPay: 0,
    note: expect.stringContaining('$200.000 de menos. Bruno Colega aceptó la diferencia: «Se anula».'),
  });
  expect(await receive(...files.registers(570_000))).toMatchObject({
    step: 'filed',
    stillToPay: 400_000,
    pastTicks: [{ by: 'Ana Lista' }, { reason: 'Se anula' }],
  });
});

test('postponed IVA leaves the rest to pay, and a client with no activities that month is not listed', async () => {
  const { id, path, files, row, receive } = await client(76_000_002);
  expect(await receive(files.previousReturn, files.filed(190_000, { postponed: true }))).toMatchObject({
    step: 'filed',
    stillToPay: 10_000,
    note: expect.stringContaining('Postergó $171.000 de IVA'),
  });
  expect((await fetched(ana, `${path}/message`)).text).toContain('queda postergado hasta el 22 de febrero de 2027');
  succeeded(await ana.patch('/api/risk-subjects/update', { id, startOfActivities: '2026-10-01' }));
  expect(await row('?period=2026-09')).toBeUndefined();
  expect(await row('?period=2026-10')).toMatchObject({ step: 'filed', late: true });
});

test('someone who only issues boletas de honorarios is listed as owing no F29, and counted as nothing else', async () => {
  const { id, row } = await client(12_345_678);
  succeeded(await ana.patch('/api/risk-subjects/update', { id, category: 'second' }));
  expect(await row()).toMatchObject({ step: 'not-required', f29: 'not-required' });
  expect(await row('?period=2026-09')).toMatchObject({ late: false });
  expect(await fetched(ana, `/api/risk-subjects/${id}`)).toMatchObject({
    f29: { state: 'not-required' },
    filing: { state: 'not-required' },
  });
  const { riskSubjects } = await fetched(ana, '/api/risk-subjects?view=f29-unknown');
  expect(riskSubjects.map((subject) => subject.id)).not.toContain(id);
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

test('IVA to pay with no F29 in hand after the deadline is on the work list, until it is ticked', {
  tags: 'slow',
}, async () => {
  await server.setClock('2026-12-30');
  const { id, files, tick, receive } = await client(76_000_007);
  await receive(files.previousReturn, ...files.registers(190_000));
  await ana.evaluate(id);
  const unseen = async () =>
    (await fetched(ana, '/api/dashboard/portfolio?limit=50')).items
      .find(({ riskSubjectId, urgent }) => riskSubjectId === id && urgent)
      ?.reasons.find(({ kind }) => kind === 'f29-unseen')?.text;
  expect(await unseen()).toContain('falta ver el F29 de noviembre de 2026');
  expect((await tick(ana, 'filed')).body).toMatchObject({ step: 'filed', late: true });
  expect(await unseen()).toBeUndefined();
});
