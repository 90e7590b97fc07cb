import { connect } from 'node:net';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Client } from '../support/client.ts';
import { startServer, type TestServer } from '../support/server.ts';

/** More than the sockets' buffers hold, so the refusal is out while the client still writes. */
const FILLER = 'x'.repeat(32 * 1024 * 1024);
const JSON_BODY = { type: 'application/json', text: `{"name":"${FILLER}"}` };
const FORM = {
  type: 'multipart/form-data; boundary=b',
  text: `--b\r\nContent-Disposition: form-data; name="file"; filename="ventas.csv"\r\n\r\n${FILLER}\r\n--b--\r\n`,
};

let server: TestServer;
let user: Client;
beforeAll(async () => {
  server = await startServer();
  user = await server.signUp();
});
afterAll(() => server.stop());

/** Writes the whole request before it reads, as many HTTP clients do. */
async function sendThenRead(path: string, headers: Record<string, string | number>, body: string) {
  const { host, hostname, port } = new URL(server.url);
  const head = Object.entries({ host, ...headers }).map(([name, value]) => `${name}: ${value}\r\n`);
  const socket = connect(Number(port), hostname).pause();
  await new Promise((resolve, reject) => {
    socket.on('error', reject);
    socket.write(`POST ${path} HTTP/1.1\r\n${head.join('')}\r\n${body}`, (error) =>
      error ? reject(error) : resolve(null),
    );
  });
  let reply = '';
  for await (const text of socket.setEncoding('utf8')) {
    reply += text;
    if (reply.endsWith('}')) break;
  }
  return { status: Number(reply.split(' ')[1]), code: JSON.parse(reply.split('\r\n\r\n')[1]).code };
}

describe.each(['keep-alive', 'close'])('a client that asks for «%s» and is still sending', (connection) => {
  const headersOf = ({ type, text }, token = user.token) => ({
    connection,
    authorization: `Bearer ${token}`,
    'content-type': type,
    'content-length': text.length,
  });

  test.each([
    ['JSON past the limit', '/api/risk-subjects', JSON_BODY, 413],
    ['a CSV past the limit', '/api/query/upload', FORM, 413],
    ['a form where JSON is due', '/api/risk-subjects', FORM, 415],
    ['a route that does not exist', '/api/nada', FORM, 404],
  ])('hears why %s is refused', async (_, path, body, status) => {
    expect(await sendThenRead(path, headersOf(body), body.text)).toEqual({ status, code: expect.any(String) });
  });

  test('hears that its session has ended', async () => {
    expect((await sendThenRead('/api/query/upload', headersOf(FORM, 'vencido'), FORM.text)).status).toBe(401);
  });

  test('is refused without waiting for the rest', async () => {
    expect(await sendThenRead('/api/risk-subjects', headersOf(JSON_BODY), '{')).toEqual({
      status: 413,
      code: 'too-large',
    });
  });
});
