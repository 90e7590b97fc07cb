import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { rutFromBody } from '../../lib/domain/rut.ts';
import { UPLOAD_LIMITS } from '../../lib/domain/upload-limits.ts';
import { eventually } from '../support/eventually.ts';
import { startServer, type TestServer } from '../support/server.ts';
import {
  f29Csv,
  folios,
  namesList,
  purchasesCsv,
  purchasesName,
  salesCsv,
  salesName,
  zipOf,
} from '../support/small-files.ts';

const RUT = '76900101-8';
const OTHER = '76900100-K';
const SALES = salesCsv(folios(1, 2));

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

async function withSubject() {
  const user = await server.signUp();
  const { id } = await user.addSubject(RUT, { name: 'Viña Ñirre' });
  const stored = async () => (await user.get(`/api/query/risk-subject?id=${id}`)).body.queries;
  return { user, id, stored };
}

const outcomes = ({ body }) => Object.fromEntries(body.files.map(({ fileName, outcome }) => [fileName, outcome]));

describe('one file', () => {
  test('goes to the taxpayer that its name gives, with its unreadable rows reported by line', async () => {
    const { user, id, stored } = await withSubject();
    const { status, body } = await user.upload(
      salesName(RUT),
      `${SALES}3;33;80001-5;X;3;04/05/2026;0;mil\u0000;190;1190\n`,
    );
    expect(status).toBe(200);
    expect(body).toMatchObject({
      kind: 'sales',
      problems: [{ line: 4 }],
      files: [{ outcome: 'stored', riskSubjectId: id }],
    });
    expect(await stored()).toMatchObject([
      {
        queryId: body.queryId,
        fileName: salesName(RUT),
        periods: ['2026-05'],
        documents: 2,
        problemCount: 1,
        createdBy: 'Ana Lista',
        replaced: false,
      },
    ]);
  });

  test('a summary finds its taxpayer with no check digit', async () => {
    const { user } = await withSubject();
    const summary =
      'Tipo Documento;Total Documentos;Monto Exento;Monto Neto;Monto IVA;Monto Total\nBoleta(39);4;0;400;76;476\n';
    expect((await user.upload('RCV_RESUMEN_VENTA_76900101_202605.csv', summary)).body.kind).toBe('sales-summary');
  });

  test('a renamed one is asked about, and its fields may follow it', async () => {
    const { user, id, stored } = await withSubject();
    expect((await user.upload('ventas ñ.csv', SALES)).body.code).toBe('needs-subject');
    const asked = await user.upload('ventas ñ.csv', SALES, { riskSubjectId: id });
    expect(asked).toMatchObject({
      status: 422,
      body: { code: 'needs-period', files: [{ likeliestPeriod: '2026-05' }] },
    });

    const form = new FormData();
    form.append('file', new Blob([SALES]), 'ventas ñ.csv');
    form.append('period', '2026-06');
    form.append('riskSubjectId', id);
    expect((await user.post('/api/query/upload', form)).status).toBe(409);
    form.append('replace', 'true');
    expect((await user.post('/api/query/upload', form)).status).toBe(200);
    expect(await stored()).toMatchObject([{ fileName: 'ventas ñ.csv', periods: ['2026-06'] }]);
  });

  test("another taxpayer's is refused, naming both", async () => {
    const { user, id, stored } = await withSubject();
    await user.addSubject(OTHER);
    const { status, body } = await user.upload(salesName(OTHER), SALES, { riskSubjectId: id });
    expect([status, body.message]).toEqual([422, expect.stringMatching(/76\.900\.100-K.*76\.900\.101-8/)]);
    expect(await stored()).toEqual([]);
  });

  test('sent several times at once, it is stored once', async () => {
    const { user, stored } = await withSubject();
    const replies = await Promise.all(
      ['', ' (1)', ' (2)'].map((copy) => user.upload(salesName(RUT, '202605', copy), SALES)),
    );
    expect(replies.map(({ body }) => body.files[0].outcome).sort()).toEqual(['stored', 'unchanged', 'unchanged']);
    const [only, ...rest] = await stored();
    expect([rest, ...replies.map(({ body }) => body.queryId)]).toEqual([[], only.queryId, only.queryId, only.queryId]);
  });

  test('an F29 table of several taxpayers goes to each', async () => {
    const { user } = await withSubject();
    const { body } = await user.upload(
      'f29.csv',
      f29Csv([
        [OTHER, '2026-05', 538, 10],
        [RUT, '2026-05', 538, 20],
      ]),
    );
    expect(body.files).toMatchObject([
      { rut: OTHER, outcome: 'unknown-subject' },
      { rut: RUT, outcome: 'stored', queryId: body.queryId },
    ]);
  });

  test('a list of RUTs comes back to be screened, and a bulk list is pointed to the command', async () => {
    const { user } = await withSubject();
    const listed = await user.upload('clientes.csv', `RUT;Nombre\n${OTHER};Álamos\n`);
    expect(listed.body).toMatchObject({
      kind: 'rut-list',
      files: [{ outcome: 'listed', ruts: [{ rut: OTHER, name: 'Álamos' }] }],
    });
    const bulk = await user.upload('PUB_NOMBRES_PJ.txt', namesList([[76_900_100, 'ALAMOS SPA']]));
    expect([bulk.status, bulk.body.message]).toEqual([422, expect.stringContaining('sereno registry import')]);
  });
});

describe('refusals', () => {
  test('no file', async () => {
    const { user, id } = await withSubject();
    const [fieldsOnly, emptyInput] = [new FormData(), new FormData()];
    fieldsOnly.append('riskSubjectId', id);
    emptyInput.append('file', new Blob([]), '');
    for (const body of [undefined, {}, new FormData(), fieldsOnly, emptyInput])
      expect(await user.post('/api/query/upload', body)).toMatchObject({
        status: 400,
        body: { message: 'No se ha seleccionado un archivo' },
      });
  });

  test('a CSV may have 2,097,152 bytes and no more, unless it is compressed', async () => {
    const { user } = await withSubject();
    const sized = (bytes: number) => SALES.padEnd(bytes, '\n');
    expect((await user.upload(salesName(RUT), sized(2_097_152))).status).toBe(200);
    for (const bytes of [2_097_153, 30_000_000])
      expect(await user.upload(salesName(RUT), sized(bytes))).toMatchObject({
        status: 413,
        body: { message: expect.stringContaining('ZIP') },
      });
    expect((await user.upload(`${salesName(RUT)}.gz`, gzipSync(sized(2_097_153)))).status).toBe(200);
  });

  test('an archive past a limit stores nothing', async () => {
    const { user, stored } = await withSubject();
    let nested = zipOf({ 'a.csv': SALES });
    for (let depth = 0; depth < UPLOAD_LIMITS.archiveDepth; depth++) nested = zipOf({ 'z.zip': nested });
    expect((await user.upload('todo.zip', zipOf({ [salesName(RUT)]: SALES, 'z.zip': nested }))).status).toBe(413);
    expect(await stored()).toEqual([]);
  });

  test.each([
    ['an empty file', '', {}, 422],
    ['a web page', '<!doctype html><html><body>Sesión expirada</body></html>', {}, 422],
    ['a cut ZIP', zipOf({ 'a.csv': SALES }).subarray(0, 60), {}, 422],
    ['a bad period', SALES, { period: '05-2026' }, 400],
    ['bad answers', SALES, { answers: '{' }, 400],
    ['an id of nobody', SALES, { riskSubjectId: 'nadie' }, 404],
  ])('%s', async (_, content, fields, status) => {
    const { user, stored } = await withSubject();
    expect(await user.upload(salesName(RUT), content, fields)).toMatchObject({
      status,
      body: { message: expect.any(String), code: expect.any(String) },
    });
    expect(await stored()).toEqual([]);
  });

  test('a form that is cut short or has no boundary', async () => {
    const { user, stored } = await withSubject();
    const body = `--b\r\nContent-Disposition: form-data; name="file"; filename="${salesName(RUT)}"\r\n\r\n${SALES}`;
    for (const type of ['multipart/form-data; boundary=b', 'multipart/form-data']) {
      const headers = { authorization: `Bearer ${user.token}`, 'content-type': type };
      expect((await fetch(`${server.url}/api/query/upload`, { method: 'POST', headers, body })).status).toBe(400);
    }
    expect(await stored()).toEqual([]);
  });

  test("another workspace's taxpayer or upload", async () => {
    const { user, id } = await withSubject();
    const { queryId } = (await user.upload(salesName(RUT), SALES)).body;
    const stranger = await server.signUp();
    expect((await stranger.upload(salesName(RUT), SALES)).body.code).toBe('unknown-subject');
    for (const reply of [
      await stranger.upload(salesName(RUT), SALES, { riskSubjectId: id }),
      await stranger.upload('v.csv', SALES, { answers: JSON.stringify({ 'v.csv': { riskSubjectId: id } }) }),
      await stranger.get(`/api/query/risk-subject?id=${id}`),
      await stranger.delete(`/api/query/${queryId}`),
    ])
      expect(reply.status).toBe(404);
    expect((await stranger.get('/api/query/list')).body).toEqual({ queriesHistory: [], total: 0 });
  });
});

describe('an archive', () => {
  test('gives a result for each file, and is safe to send again with answers', async () => {
    const { user, id } = await withSubject();
    const [older, newer] = [salesName(RUT), salesName(RUT, '202605', ' (1)')];
    const archive = zipOf({
      [newer]: SALES,
      [older]: salesCsv(folios(1)),
      [`otro/${salesName(OTHER)}`]: SALES,
      'compras.csv': purchasesCsv(folios(9)),
      'notas.txt': 'Llamar el lunes',
      '__MACOSX/._compras.csv': 'x',
    });
    expect(outcomes(await user.upload('todo.zip', archive))).toEqual({
      [older]: 'stored',
      [newer]: 'replaced',
      [`otro/${salesName(OTHER)}`]: 'unknown-subject',
      'compras.csv': 'needs-subject',
      'notas.txt': 'refused',
    });

    await user.addSubject(OTHER);
    const answers = JSON.stringify({ 'compras.csv': { riskSubjectId: id, period: '2026-05' } });
    expect(outcomes(await user.upload('todo.zip', archive, { answers }))).toEqual({
      [older]: 'unchanged',
      [newer]: 'unchanged',
      [`otro/${salesName(OTHER)}`]: 'stored',
      'compras.csv': 'stored',
      'notas.txt': 'refused',
    });
  });

  test('of a whole portfolio reports its progress, and fills the history five to a page', async () => {
    const user = await server.signUp();
    const ruts = Array.from({ length: 15 }, (_, index) => rutFromBody(76_000_000 + index));
    await user.post('/api/risk-subjects/batch', { subjects: ruts.map((rut) => ({ rut })) });
    const months = Array.from(
      { length: 36 },
      (_, index) => `${2023 + Math.floor(index / 12)}${String((index % 12) + 1).padStart(2, '0')}`,
    );
    const files = ruts.flatMap((rut) =>
      months.flatMap((month) => [
        [salesName(rut, month), SALES],
        [purchasesName(rut, month), purchasesCsv(folios(5))],
      ]),
    );
    const socket = await user.socket();
    const reply = await user.upload('cartera.zip', zipOf(Object.fromEntries(files)), {
      uploadId: 'u1',
      replace: 'true',
    });
    expect(Object.values(outcomes(reply))).toEqual(files.map(() => 'stored'));

    await eventually(() => socket.events.some(({ payload }) => payload.done === files.length));
    const progress = socket.events.filter(({ name }) => name === 'uploadProgress').map(({ payload }) => payload);
    const done = progress.map((payload) => payload.done);
    expect(done).toEqual(done.toSorted((a, b) => a - b));
    expect(progress.at(-1)).toEqual({ uploadId: 'u1', done: 1080, total: 1080 });
    socket.close();

    const { queryId } = (await user.upload(salesName(ruts[0]), SALES)).body;
    const history = (await user.get('/api/query/list')).body;
    expect([history.total, history.queriesHistory.length, history.queriesHistory[0].queryId]).toEqual([
      1081,
      5,
      queryId,
    ]);
    expect((await user.get('/api/query/list?size=1000&page=2')).body.queriesHistory).toHaveLength(81);
  });
});
