import { afterAll, beforeAll, expect, test } from 'vitest';
import { formatPesos } from '../../lib/domain/pesos.ts';
import { linesOf } from '../../lib/views/draft-reading.ts';
import { type Client, succeeded } from '../support/client.ts';
import { addWithFiles, LAST_MONTH, monthToDraft, WAGE_TAX } from '../support/month-to-draft.ts';
import { pdfText, spreadsheet } from '../support/read-back.ts';
import { addColleague } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';

let server: TestServer;
let analyst: Client;

beforeAll(async () => {
  server = await startServer();
  analyst = await server.signUp({ name: 'Ana Pérez' });
});
afterAll(() => server.stop());

async function client(seed: number) {
  const taxpayer = monthToDraft(seed);
  const { id } = await addWithFiles(analyst, taxpayer, taxpayer.files);
  const path = `/api/risk-subjects/${id}/drafts/${LAST_MONTH}`;
  return { ...taxpayer, id, path, draft: async () => succeeded(await analyst.get(path)) };
}

test('keeps what each person types, refuses a bad value whole, and pages the documents of a line', async () => {
  const { path, codes, draft } = await client(1);
  expect(await draft()).toMatchObject({ period: LAST_MONTH, dueOn: '2026-12-21', unknown: ['48'], complete: false });

  const colleague = await addColleague(server, analyst, 'Beto Soto');
  await Promise.all([analyst.put(path, { set: { 48: WAGE_TAX } }), colleague.put(path, { set: { 151: '1.000' } })]);
  const typed = linesOf(await draft()).flatMap(({ code, typed }) => (typed ? [[code, typed.value, typed.by]] : []));
  expect(typed).toEqual([
    ['48', WAGE_TAX, 'Ana Pérez'],
    ['151', 1000, 'Beto Soto'],
  ]);

  const refused = await analyst.put(path, { set: { 48: 5, 538: 1 } });
  expect([refused.status, refused.body.message]).toEqual([400, expect.stringMatching(/538.*es un total/)]);
  expect(succeeded(await analyst.put(path, { set: { 151: null } }))).toMatchObject({
    complete: true,
    codes: { 48: WAGE_TAX, 91: codes[91] },
  });

  const page = succeeded(await analyst.get(`${path}/evidence/502?page=2&limit=3`));
  expect([page.total, page.data.length]).toEqual([codes[503], 3]);
  expect((await analyst.get(path.replace(LAST_MONTH, '2027-01'))).body.code).toBe('period-not-begun');
});

test('a value typed meanwhile is not overwritten by someone who has not seen it', async () => {
  const { path, draft } = await client(4);
  const both = await Promise.all(
    [1000, 2000].map((value) => analyst.put(path, { set: { 48: value }, seen: { 48: null } })),
  );
  const [kept, refused] = both.toSorted((a, b) => a.status - b.status);
  expect([kept.status, refused.status, refused.body.message]).toEqual([200, 409, expect.stringContaining('Ana Pérez')]);
  expect((await draft()).codes[48]).toBe(kept.body.codes[48]);
  expect(succeeded(await analyst.put(path, { set: { 48: 3000 } })).codes[48]).toBe(3000);
  for (const period of ['1900-01', '0001-01'])
    expect((await analyst.get(path.replace(LAST_MONTH, period))).status).toBe(400);
});

test('"Sin movimiento" completes those of a selection that have no documents, and can be taken back', async () => {
  const [busy, taxpayer] = [await client(5), monthToDraft(6)];
  const { id } = await addWithFiles(analyst, taxpayer, taxpayer.history);
  const mark = async (idle: boolean) =>
    succeeded(await analyst.post('/api/drafts/idle', { period: LAST_MONTH, riskSubjectIds: [id, busy.id], idle }));
  const row = async () =>
    succeeded(await analyst.get('/api/closing')).clients.find((each) => each.riskSubjectId === id);
  expect(await mark(true)).toEqual({ changed: 1, withDocuments: [busy.name] });
  await expect.poll(row).toMatchObject({ step: 'ready', toPay: 0 });
  await mark(false);
  await expect.poll(row).toMatchObject({ step: 'registers-missing' });
});

test('any member gives a UTM that is lacking, and nobody replaces one that way', async () => {
  const member = await addColleague(server, analyst, 'Cata Ruiz');
  const give = (month: string, value: number) => member.put(`/api/parameters/utm/${month}`, { value });
  expect((await give('2027-01', 7300)).status).toBe(400);
  succeeded(await give('2027-01', 73_000));
  succeeded(await give('2027-01', 73_000));
  expect([(await give('2027-01', 73_100)).status, (await give('2026-12', 73_100)).status]).toEqual([409, 409]);
  expect((await give('2027-02', 73_100)).status).toBe(400);
});

test('the firm is measured with no RUT, name or amount', async () => {
  const { name, rut } = await client(7);
  const accuracy = succeeded(await analyst.get('/api/accuracy'));
  expect(JSON.parse((await server.cli(['measure', '--json'])).stdout)).toEqual(accuracy);
  expect(accuracy.months.matched).toBeGreaterThanOrEqual(3);
  expect(accuracy.codes.find(({ code }) => code === '48').asked).toBeGreaterThan(0);
  expect(JSON.stringify(accuracy)).not.toMatch(new RegExp(`${name}|${rut}|\\d{6}`));
});

test('a review is never a filed return; the filed one is held against the draft, and so are later registers', async () => {
  const { path, codes, returns, registers, draft } = await client(2);
  succeeded(await analyst.put(path, { set: { 48: WAGE_TAX } }));
  const form = new FormData();
  form.append('file', new Blob([returns.bytes]), returns.name);
  expect(succeeded(await analyst.post(`${path}/review`, form))).toMatchObject({ matches: true, toPay: codes[91] });
  const text = Object.entries(codes).flatMap(([code, value]) =>
    code === '48' ? [] : `${code}\t${code === '595' || code === '547' || code === '91' ? value - WAGE_TAX : value}`,
  );
  expect(succeeded(await analyst.post(`${path}/review`, { text: text.join('\n') }))).toMatchObject({
    matches: false,
    unpaid: WAGE_TAX,
  });
  expect((await analyst.post(`${path}/review`, { text: 'hola' })).status).toBe(400);
  expect((await draft()).filed).toBeNull();

  succeeded(await analyst.upload(returns.name, returns.bytes));
  expect((await draft()).filed).toMatchObject({ matches: true, earlier: { matches: true, registersChanged: false } });

  const summary = registers.find(({ name }) => name.startsWith('RCV_RESUMEN_VENTA'));
  succeeded(
    await analyst.upload(
      summary.name,
      `${Buffer.from(summary.bytes)}Comprobante de Pago Electrónico(48);1;0;100000;19000;119000\r\n`,
    ),
  );
  expect((await draft()).filed).toMatchObject({ matches: false, earlier: { matches: true, registersChanged: true } });
});

test('exports the draft as a PDF and a spreadsheet, where what is unknown is not a 0', async () => {
  const { path, codes } = await client(3);
  const text = await pdfText(succeeded(await analyst.get(`${path}/export/pdf`)));
  for (const expected of ['Borrador del F29 de noviembre de 2026', 'Borrador incompleto', formatPesos(codes[502])])
    expect(text).toContain(expected);
  const { F29, Respaldos } = await spreadsheet(succeeded(await analyst.get(`${path}/export/xlsx`)));
  expect(F29.rows.find((row) => row.Código === 48).Borrador).toBe('Falta');
  expect(Respaldos.rows.filter((row) => row.Código === 502).reduce((sum, row) => sum + row.Aporta, 0)).toBe(codes[502]);
});
