import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { ReadableStream as NodeWebStream } from 'node:stream/web';
import { gzipSync } from 'node:zlib';
import { Decrypter, Encrypter, generateIdentity, identityToRecipient } from 'age-encryption';
import { Refusal } from '../refusal.ts';
import { damagedBackup, markerLine } from './format.ts';

// A backup and the server's secret, in the age format (age-encryption.org/v1). The server keeps only the public key.

const AGE_SIGNATURE = 'age-encryption.org/';

// The library declares the browser's streams, which are Node's under other types.
const toWeb = (stream: Readable) => Readable.toWeb(stream) as ReadableStream<Uint8Array>;
const fromWeb = (stream: unknown) => Readable.fromWeb(stream as NodeWebStream);

export async function newRecoveryKey(): Promise<{ recoveryKey: string; recipient: string }> {
  const recoveryKey = await generateIdentity();
  return { recoveryKey, recipient: await identityToRecipient(recoveryKey) };
}

/** Gives whether the copy reads back as it was written, which is all that can be told without the recovery key. */
export async function encryptBackup(job: { from: string; to: string; recipient: string; secrets: string[] }) {
  const encrypter = new Encrypter();
  encrypter.addRecipient(job.recipient);
  async function* plain() {
    yield* createReadStream(job.from);
    // Gzip reads one member after another as a single file.
    yield gzipSync(markerLine({ secrets: job.secrets }));
  }
  const [written, read] = [createHash('sha256'), createHash('sha256')];
  const encrypted = fromWeb(await encrypter.encrypt(toWeb(Readable.from(plain()))));
  await pipeline(
    encrypted.on('data', (chunk) => written.update(chunk)),
    createWriteStream(job.to, { mode: 0o600, flush: true }),
  );
  for await (const chunk of createReadStream(job.to)) read.update(chunk);
  return written.digest('hex') === read.digest('hex');
}

/** The bytes of a backup. For an encrypted one it asks for the key, and a cut shows only at its end. */
export async function openBackup(file: string, name: string, askForKey: () => Promise<string | undefined>) {
  const opening = await buffer(createReadStream(file, { end: AGE_SIGNATURE.length - 1 }));
  if (opening.toString() !== AGE_SIGNATURE) return createReadStream(file);
  const key = (await askForKey())?.replace(/\s/g, '').toUpperCase();
  if (!key) throw new Refusal(400, 'recovery-key', 'Ese respaldo está cifrado: ingresa su clave de recuperación.');
  const decrypter = new Decrypter();
  try {
    decrypter.addIdentity(key);
  } catch {
    throw new Refusal(400, 'recovery-key', 'La clave de recuperación está mal escrita. Empieza con AGE-SECRET-KEY-1.');
  }
  const plain = await decrypter.decrypt(toWeb(createReadStream(file))).catch((error: Error) => {
    if (!/no identity matched/.test(error.message)) throw damagedBackup(name);
    throw new Refusal(400, 'recovery-key', 'Esa no es la clave de recuperación de este respaldo. No se cambió nada.');
  });
  return fromWeb(plain);
}
