import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { Link, LinkListener, Reply, Request } from './protocol.ts';

// Lets a command such as `sereno backup` use the database while `sereno serve` holds the folder.
// It listens on loopback, for whoever can read the key in the data folder.

const KEY_BYTES = 32;
const LENGTH_BYTES = 4;

export const accessFile = (dataDir: string) => join(dataDir, 'access.json');

function sendFrame(socket: Socket, message: Request | Reply): void {
  const body = serialize(message);
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32BE(body.length);
  socket.write(Buffer.concat([length, body]));
}

function readFrames<Message>(socket: Socket, onMessage: (message: Message) => void, key?: Buffer): void {
  let awaitedKey = key;
  let length: number | undefined;
  socket.setNoDelay().on('readable', () => {
    for (;;) {
      const wanted = awaitedKey ? KEY_BYTES : (length ?? LENGTH_BYTES);
      const bytes: Buffer | null = socket.read(wanted);
      if (bytes?.length !== wanted) return;
      if (awaitedKey) {
        if (!timingSafeEqual(bytes, awaitedKey)) return void socket.destroy();
        awaitedKey = undefined;
      } else if (length === undefined) length = bytes.readUInt32BE();
      else {
        length = undefined;
        onMessage(deserialize(bytes));
      }
    }
  });
}

type OpenSession = (reply: (reply: Reply) => void) => {
  receive(request: Request): Promise<void>;
  end(): Promise<void>;
};

export async function offerLocalAccess(dataDir: string, openSession: OpenSession): Promise<void> {
  const key = randomBytes(KEY_BYTES);
  const server = createServer((socket) => {
    const session = openSession((reply) => sendFrame(socket, reply));
    socket.on('error', () => {}).on('close', () => void session.end());
    readFrames<Request>(socket, (request) => void session.receive(request), key);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  writeFileSync(accessFile(dataDir), JSON.stringify({ port, key: key.toString('hex') }), { mode: 0o600 });
}

export async function linkToHolder(dataDir: string, listener: LinkListener): Promise<Link> {
  const { port, key } = JSON.parse(readFileSync(accessFile(dataDir), 'utf8'));
  const socket = connect(port, '127.0.0.1');
  await once(socket, 'connect');
  socket.on('error', () => {}).on('close', () => listener.onLost(new Error('Connection terminated')));
  socket.write(Buffer.from(key, 'hex'));
  readFrames(socket, listener.onReply);
  return { send: (request) => sendFrame(socket, request), close: async () => void socket.end() };
}
