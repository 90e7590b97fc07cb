import { writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { inflatingPdf } from '../support/costly-files.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { folios, salesCsv, salesName } from '../support/small-files.ts';

const RUT = '76900101-8';

let server: TestServer;
let user: Awaited<ReturnType<TestServer['signUp']>>;
beforeAll(async () => {
  server = await startServer();
  user = await server.signUp();
  await user.addSubject(RUT);
});
afterAll(() => server.stop());

const uploadSales = async (folio: number) => (await user.upload(salesName(RUT), salesCsv(folios(folio)))).status;

test('a PDF that inflates without end is stopped by name, and the server goes on', async () => {
  const refused = await user.upload('todo.zip', zipSync({ 'mayo/f29.pdf': inflatingPdf() }));
  expect(refused).toMatchObject({
    status: 413,
    body: { code: 'too-large', message: expect.stringContaining('«f29.pdf»') },
  });
  expect(await uploadSales(1)).toBe(200);
});

test('the command line stops it too', async () => {
  const path = join(server.dataDir, 'f29.pdf');
  writeFileSync(path, inflatingPdf());
  expect(await server.cli(['inspect', path])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('demasiada memoria'),
  });
});

/** Announces a large form, and sends only its first bytes. */
function stalledUpload() {
  const headers = {
    authorization: `Bearer ${user.token}`,
    'content-type': 'multipart/form-data; boundary=x',
    'content-length': 200 * 2 ** 20,
  };
  const sending = request(`${server.url}/api/query/upload`, { method: 'POST', headers }).on('error', () => {});
  return new Promise<typeof sending>((resolve) =>
    sending.write('--x\r\nContent-Disposition: form-data; name="file"; filename="a.zip"\r\n\r\nPK', () =>
      resolve(sending),
    ),
  );
}

test('large uploads wait their turn, small ones pass, and a sender that leaves gives up its place', async () => {
  const stalled = [await stalledUpload(), await stalledUpload()];
  expect(await uploadSales(2)).toBe(200);
  let answered = false;
  const large = user.upload('foto.zip', Buffer.alloc(60 * 2 ** 20)).finally(() => {
    answered = true;
  });
  expect(await uploadSales(3)).toBe(200);
  expect(answered).toBe(false);
  for (const sending of stalled.reverse()) sending.destroy();
  expect((await large).status).toBe(422);
});
