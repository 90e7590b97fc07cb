import { afterAll, beforeAll, expect, test } from 'vitest';
import { tellStoredBooks } from '../../server/features/records/books/upgrade.ts';
import { storeParts } from '../../server/features/records/files/store.ts';
import { packPart } from '../../server/tax/stored/part.ts';
import { read } from '../parsers/reading.ts';
import { succeeded } from '../support/client.ts';
import { connectTo } from '../support/open-database.ts';
import { spreadsheet } from '../support/read-back.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { folios, purchasesCsv, purchasesName, SUPPLIER } from '../support/small-files.ts';

const RUT = '76900101-8';

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const bookName = (month = '202605') => `compras_${RUT}_${month}.csv`;
const book = (...rows: [folio: number, vat: number][]) =>
  [
    'Tipo;Folio;Fecha;RUT;Nombre;Neto;IVA;Total',
    ...rows.map(([folio, vat]) => `33;${folio};04/05/2026;${SUPPLIER};=Peñón;${vat / 0.19};${vat};${vat / 0.19 + vat}`),
    '',
  ].join('\n');

async function client() {
  const user = await server.signUp();
  const { id } = await user.addSubject(RUT, { name: 'Viña Ñirre' });
  const compared = async (query = '') =>
    succeeded(await user.get(`/api/risk-subjects/${id}/books/2026-05?side=purchases${query}`));
  const bought = async () =>
    (await user.post('/api/risk-subjects/screen', { ruts: [SUPPLIER] })).body.results[0].buyers[0].vat;
  return { user, id, compared, bought };
}

test('a book stands beside the register, and each difference is named, found and exported', async () => {
  const { user, id, compared, bought } = await client();
  succeeded(await user.upload(bookName(), book([1, 1900], [2, 3800], [31, 5700], [9, 190])));
  expect((await user.get(`/api/risk-subjects/${id}/books/2026-05?side=purchases`)).status).toBe(404);
  expect(await bought()).toBe(11_590);
  succeeded(await user.upload(bookName('202606'), book([4, 7600])));
  const registered = [1900, 1900, 5700, 7600, 9500].map((vat, at) => ({ folio: at + 1, vat }));
  expect(succeeded(await user.upload(purchasesName(RUT), purchasesCsv(registered))).files[0].outcome).toBe('stored');

  const comparison = await compared();
  expect(comparison).toMatchObject({ matched: 1, book: { vat: 11_590 }, register: { vat: 26_600 } });
  expect(
    comparison.differences.map(({ kind, booked, registered }) => [kind, booked?.folio, registered?.folio]),
  ).toEqual([
    ['only-register', undefined, 5],
    ['only-book', 9, undefined],
    ['amounts', 2, 2],
    ['near', 31, 3],
    ['other-month', 4, 4],
  ]);
  expect((await compared('&search=$59.500')).differences).toMatchObject([{ kind: 'only-register' }]);
  expect((await compared('&search=penon&kind=near')).found).toBe(1);
  const file = await user.get(`/api/risk-subjects/${id}/books/2026-05/export?side=purchases`);
  expect(JSON.stringify(await spreadsheet(file.body))).toContain('=Peñón');
});

test('a folio with two digits swapped is matched with its own, among others of the same amount', async () => {
  const { user, compared } = await client();
  succeeded(await user.upload(bookName(), book([1475, 1900])));
  succeeded(await user.upload(purchasesName(RUT), purchasesCsv(folios(12, 1457))));
  expect((await compared()).differences.map(({ kind, registered }) => [kind, registered.folio])).toEqual([
    ['only-register', 12],
    ['near', 1457],
  ]);
});

test('a book that an earlier release took for the register becomes a book, and the register counts again', async () => {
  const { user, id, compared, bought } = await client();
  succeeded(await user.upload(purchasesName(RUT), purchasesCsv(folios(1, 2))));
  const { content } = await read(book([1, 1900]), bookName());
  const part = packPart({ ...content, kind: 'register', period: '2026-05' });
  part.data[0] = 2;
  const database = await connectTo(server);
  const delivery = { fileName: bookName(), kind: 'purchases', channel: 'file', createdBy: 'Ana', parts: [part] };
  await database.db.transaction((tx) => storeParts(tx, id, delivery));
  expect(await bought()).toBe(1900);
  await tellStoredBooks(database);
  await database.close();
  expect(await bought()).toBe(3800);
  expect((await compared()).differences).toMatchObject([{ kind: 'only-register' }]);
  expect((await user.upload(bookName(), book([1, 1900]))).body.files[0].outcome).toBe('unchanged');
});

test("a layout is its firm's alone, until it is removed", async () => {
  const [{ user }, other] = [await client(), await client()];
  const text = `Clase;Corr;Día;Quién;Base;Impto;Suma\nA1;7;14/05/2026;${SUPPLIER};1000;190;1190\n`;
  const send = async (who) => (await who.upload(bookName(), text)).body.files[0];
  expect(await send(user)).toMatchObject({ outcome: 'refused', teachable: true });
  const layout = {
    name: 'Contable',
    headings: text.split('\n')[0].split(';'),
    side: 'purchases',
    columns: { type: 0, folio: 1, date: 2, rut: 3, net: 4, vat: 5, total: 6 },
    types: [{ code: 'A1', type: 33 }],
  };
  expect((await user.post('/api/layouts', { ...layout, columns: { ...layout.columns, vat: 4 } })).status).toBe(400);
  const [{ id }] = succeeded(await user.post('/api/layouts', layout)).layouts;
  expect(await send(user)).toMatchObject({ outcome: 'stored', documents: 1 });
  expect((await send(other.user)).outcome).toBe('refused');
  succeeded(await user.delete(`/api/layouts/${id}`));
  expect((await send(user)).outcome).toBe('refused');
});

test('a file with sales below purchases is stored as two records, once', async () => {
  const { user } = await client();
  const send = async () =>
    succeeded(await user.upload(bookName(), `${book([1, 1900])}VENTAS\n${book([2, 3800], [3, 190])}`)).files;
  expect(await send()).toMatchObject([
    { outcome: 'stored', kind: 'purchases', documents: 1, periods: ['2026-05'] },
    { outcome: 'stored', kind: 'sales', documents: 2, periods: ['2026-05'] },
  ]);
  expect(await send()).toMatchObject([{ outcome: 'unchanged' }, { outcome: 'unchanged' }]);
});

test("the browser's date of a file makes its month partial", async () => {
  const { user, id } = await client();
  succeeded(await user.upload(purchasesName(RUT), purchasesCsv(folios(1)), { modifiedOn: '2026-05-20' }));
  const [month] = (await user.evaluate(id)).riskAssessment.coverage;
  expect(month).toMatchObject({
    purchases: false,
    notes: expect.arrayContaining([expect.stringContaining('antes de que terminara')]),
  });
});

test("senders that trickle hold up no other firm's large upload", async () => {
  const [slow, other] = [await client(), await client()];
  const leaving = new AbortController();
  const opening = '--b\r\nContent-Disposition: form-data; name="file"; filename="a.zip"\r\n\r\nPK';
  const stalled = [1, 2].map(() =>
    fetch(`${server.url}/api/query/upload`, {
      method: 'POST',
      headers: { authorization: `Bearer ${slow.user.token}`, 'content-type': 'multipart/form-data; boundary=b' },
      body: new ReadableStream({ start: (stream) => stream.enqueue(Buffer.from(opening)) }),
      duplex: 'half',
      signal: leaving.signal,
    }).catch(() => null),
  );
  await slow.user.get('/api/layouts');
  const large = `${purchasesCsv(folios(1))}${`${' '.repeat(999)}\n`.repeat(5000)}`;
  expect(succeeded(await other.user.upload(purchasesName(RUT).replace('.csv', '.txt'), large)).files[0].documents).toBe(
    1,
  );
  leaving.abort();
  await Promise.all(stalled);
});
