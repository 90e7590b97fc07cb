import { randomInt } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { listHoldings, loadParts } from '../../server/features/records/files/load.ts';
import { storeParts } from '../../server/features/records/files/store.ts';
import { mainSuppliers } from '../../server/features/records/files/suppliers.ts';
import { documentsFromRows } from '../../server/tax/records/rcv/document-rows.ts';
import { documentTaxes } from '../../server/tax/records/rcv/documents.ts';
import { decodeStoredParts, packPart } from '../../server/tax/stored/part.ts';
import { read, registerOf } from '../parsers/reading.ts';
import { purchases } from '../parsers/sii-rows.ts';
import { carpetaPdf } from '../support/f29-pdf.ts';
import { connectTo } from '../support/open-database.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { f29Csv, folios, purchasesCsv, purchasesName, SUPPLIER } from '../support/small-files.ts';

const RUT = '76900101-8';

let server: TestServer;
let database: Awaited<ReturnType<typeof connectTo>>;
beforeAll(async () => {
  server = await startServer();
  database = await connectTo(server);
});
afterAll(async () => {
  await database.close();
  await server.stop();
});

async function taxpayer() {
  const user = await server.signUp();
  const { id } = await user.addSubject(RUT, { name: 'Viña Ñirre' });
  const parts = async () => decodeStoredParts(await loadParts(database.db, id));
  return {
    user,
    id,
    parts,
    upload: async (lines, fields = {}, suffix = '') =>
      (await user.upload(purchasesName(RUT, '202605', suffix), purchasesCsv(lines), fields)).body.files[0],
    fetched: (part, obtainedOn = '2026-06-10') =>
      database.db.transaction((tx) =>
        storeParts(tx, id, {
          fileName: 'SII',
          kind: 'purchases',
          channel: 'sii',
          createdBy: 'Ana',
          obtainedOn,
          parts: [packPart(part)],
        }),
      ),
    currentFolios: async () => (await parts()).map(({ documents }) => [...documents.folio]),
    history: async () => (await user.get(`/api/query/risk-subject?id=${id}`)).body.queries,
  };
}

const month = (...numbers: number[]) => ({
  kind: 'register',
  book: 'purchases',
  period: '2026-05',
  onlyType: null,
  unreadableRows: 0,
  documents: documentsFromRows(
    numbers.map((folio) => ({ type: 33, rut: SUPPLIER, folio, date: '2026-05-04', vat: 19 })),
  ),
});

describe('uploads', () => {
  test('a newer one replaces, the older sent again wins, and deleting brings back what was replaced', async () => {
    const { user, upload, currentFolios, history } = await taxpayer();
    const first = await upload(folios(1, 2));
    const second = await upload(folios(3), { replace: 'true' });
    expect(second.outcome).toBe('replaced');
    expect(await currentFolios()).toEqual([[3]]);
    expect((await history()).map(({ replaced }) => replaced)).toEqual([false, true]);

    expect(await upload(folios(1, 2))).toMatchObject({ outcome: 'replaced', queryId: first.queryId });
    expect(await currentFolios()).toEqual([[1, 2]]);

    await user.delete(`/api/query/${first.queryId}`);
    expect(await currentFolios()).toEqual([[3]]);
    expect(await history()).toMatchObject([{ queryId: second.queryId, replaced: false }]);
    expect((await user.get('/api/audit')).body.data[0]).toMatchObject({
      action: 'deletion',
      detail: expect.stringContaining('RCV_COMPRA'),
    });
  });

  test('the same file, sent again, fills in what was stored without tax codes', async () => {
    const { user, id, parts } = await taxpayer();
    const fileName = purchasesName(RUT);
    const file = `${purchases({ taxCode: 25, tax: 900, total: 33_030 }).join('\n')}\n`;
    const { documents, ...content } = registerOf(await read(file, fileName));
    const before = {
      ...content,
      period: '2026-05',
      itemised: false,
      documents: { ...documents, taxes: documentTaxes([]) },
    };
    const delivery = { fileName, kind: 'purchases', channel: 'file', createdBy: 'Ana', parts: [packPart(before)] };
    await database.db.transaction((tx) => storeParts(tx, id, delivery));

    expect((await user.upload(fileName, file)).body.files[0].outcome).toBe('replaced');
    expect(await parts()).toMatchObject([{ itemised: true, documents: { taxes: { code: Uint16Array.of(25) } } }]);
    expect((await user.upload(fileName, file)).body.files[0].outcome).toBe('unchanged');
  });

  test('one with fewer documents waits for a confirmation, when asked to', async () => {
    const { upload, currentFolios } = await taxpayer();
    const ask = { askBeforeShrinking: 'true' };
    await upload(folios(1, 2), ask);
    expect((await upload(folios(1, 3), ask)).outcome).toBe('replaced');
    expect(await upload([], ask)).toMatchObject({
      outcome: 'needs-confirmation',
      message: expect.stringMatching(/0 documentos.* 2\./),
    });
    expect(await currentFolios()).toEqual([[1, 3]]);
    await upload([], { ...ask, answers: JSON.stringify({ [purchasesName(RUT)]: { replace: true } }) });
    expect(await currentFolios()).toEqual([[]]);
  });

  test('one whose documents are all of another month waits for a confirmation, when asked to', async () => {
    const { user } = await taxpayer();
    const [name, ask] = [purchasesName(RUT, '202609'), { askIfMisdated: 'true' }];
    const send = async (text, fields) => (await user.upload(name, text, fields)).body.files[0];
    const ofMay = purchasesCsv(folios(1, 2));
    expect(await send(ofMay, ask)).toMatchObject({ outcome: 'needs-confirmation', replaces: false });
    expect((await send(ofMay.replace('04/05/2026', '24/09/2026'), ask)).outcome).toBe('stored');
    expect(await send(ofMay, ask)).toMatchObject({
      outcome: 'needs-confirmation',
      replaces: true,
      message: expect.stringContaining('parece de mayo de 2026'),
    });
    expect(await send(ofMay, { ...ask, answers: JSON.stringify({ [name]: { replace: true } }) })).toMatchObject({
      outcome: 'replaced',
      notes: [expect.stringContaining('fuera de septiembre')],
    });
    expect((await send(ofMay, ask)).outcome).toBe('unchanged');
  });

  test('a month that has not begun, or one before the RCV, is refused', async () => {
    const { user } = await taxpayer();
    const send = async (name, text, fields = {}) => (await user.upload(name, text, fields)).body.files[0].message;
    const register = purchasesCsv(folios(1));
    expect(await send(purchasesName(RUT, '202701'), register)).toContain('aún no empieza');
    expect(await send(`compras ${RUT}.csv`, register, { period: '2027-01' })).toContain('aún no empieza');
    expect(await send('f29.csv', f29Csv([[RUT, '2027-01', 538, 1000]]))).toContain('aún no empieza');
    expect(await send(purchasesName(RUT, '201704'), register)).toContain('antes de que existiera');
    expect(await send(purchasesName(RUT, '202612'), register)).toContain('diciembre de 2026: 1 documento');
  });

  test('a single-type download replaces only its type, also in what is bought from each supplier', async () => {
    const { user, id, upload, currentFolios } = await taxpayer();
    const whole = [
      { folio: 1, vat: 1000 },
      { folio: 2, vat: 2000 },
      { folio: 3, type: 61, vat: 100 },
    ];
    const buyers = async () =>
      (await user.post('/api/risk-subjects/screen', { ruts: [SUPPLIER] })).body.results[0].buyers;
    await upload(whole);
    expect(await buyers()).toEqual([{ id, name: 'Viña Ñirre', vat: 2900 }]);

    const ask = { askBeforeShrinking: 'true' };
    expect((await upload(folios(1), ask, '_33')).outcome).toBe('needs-confirmation');
    expect((await upload([{ folio: 4, type: 61, vat: 500 }], ask, '_61')).outcome).toBe('replaced');
    expect(await currentFolios()).toEqual([[1, 2, 3], [4]]);
    expect(await mainSuppliers(database.db, id, 5)).toEqual([{ rutBody: 77_100_200, vat: 2500 }]);

    await upload(whole);
    expect(await currentFolios()).toEqual([[1, 2, 3]]);
    expect(await buyers()).toMatchObject([{ vat: 2900 }]);
  });

  test('a Carpeta fills in the profile but for the name that the analyst gave, and dates its records', async () => {
    const { user, id, parts } = await taxpayer();
    const carpeta = carpetaPdf({
      rut: RUT,
      name: 'VINA NIRRE SPA',
      generatedOn: '2026-07-10',
      startOfActivities: '2015-03-01',
      activity: 'ELABORACION DE VINOS',
      months: [{ period: '2026-05' }],
    });
    expect((await user.upload('carpeta.pdf', carpeta)).body.kind).toBe('f29');
    expect((await user.get(`/api/risk-subjects/${id}`)).body).toMatchObject({
      name: 'Viña Ñirre',
      startOfActivities: '2015-03-01',
      activityType: 'ELABORACION DE VINOS',
      filing: { period: '2026-05', state: 'overdue' },
    });
    expect((await parts())[0]).toMatchObject({
      returns: [],
      origin: { name: 'carpeta.pdf', obtainedOn: '2026-07-10' },
    });
  });

  test('every return is kept, in the order last sent', async () => {
    const { user, parts } = await taxpayer();
    for (const debit of [100, 200, 100]) await user.upload('f29.csv', f29Csv([[RUT, '2026-05', 538, debit]]));
    expect((await parts()).map(({ returns }) => returns[0].codes[538])).toEqual([200, 100]);
  });
});

test('a taxpayer too large for one query is still read whole and in order', async () => {
  const { id, fetched, parts } = await taxpayer();
  const numbers = [0, 1, 2, 3].map(() => Array.from({ length: 40_000 }, () => randomInt(2 ** 40)));
  for (const [index, some] of numbers.entries()) await fetched({ ...month(...some), period: `2026-0${5 - index}` });
  const [{ bytes }] = await server.sql(
    'select sum(length(data))::int as bytes from record_parts where risk_subject_id = $1',
    [id],
  );
  expect(bytes).toBeGreaterThan(512 * 1024);
  expect((await parts()).map(({ documents }) => documents.folio.join())).toEqual(numbers.map(String));
});

describe('fetched months', () => {
  test('one that has not changed only takes the later date', async () => {
    const { id, fetched, history } = await taxpayer();
    const { queryId } = await fetched(month(1), '2026-05-30');
    expect(await fetched(month(1), '2026-06-02')).toEqual({ outcome: 'unchanged', queryId });
    await fetched(month(1), '2026-05-31');
    expect(await listHoldings(database.db, id)).toMatchObject([
      { period: '2026-05', documents: 1, vat: 19, obtainedOn: '2026-06-02' },
    ]);
    expect(await history()).toHaveLength(1);
  });

  test('superseded ones go, but the one that an upload replaced can come back', async () => {
    const { user, upload, fetched, currentFolios, history } = await taxpayer();
    for (const part of [month(1), month(1, 2), month(1, 2, 3)]) await fetched(part);
    expect(await history()).toHaveLength(1);
    const { queryId } = await upload(folios(9));
    await fetched({ ...month(7), period: '2026-06' });
    await user.delete(`/api/query/${queryId}`);
    expect(await currentFolios()).toEqual([[1, 2, 3], [7]]);
  });

  test('a reply with fewer returns does not erase one with more', async () => {
    const { fetched, parts } = await taxpayer();
    const filing = (...dates: string[]) => ({
      kind: 'filing',
      period: '2026-05',
      line: 1,
      returns: dates.map((filedOn) => ({ filedOn, codes: {} })),
    });
    for (const part of [filing(), filing('2026-06-20'), filing('2026-06-20', '2026-07-01'), filing('2026-07-01')])
      await fetched(part);
    expect((await parts()).map(({ returns }) => returns.length)).toEqual([2, 1]);
  });
});
