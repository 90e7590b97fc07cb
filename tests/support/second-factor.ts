import { createHmac } from 'node:crypto';
import { type Client, succeeded } from './client.ts';

/** RFC 6238, written apart from the library that the server uses. `steps` counts 30 seconds from now. */
export function codeFor(base32: string, steps = 0): string {
  const bits = [...base32.replaceAll(' ', '')].map((letter) =>
    'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(letter).toString(2).padStart(5, '0'),
  );
  const key = Buffer.from(
    bits
      .join('')
      .match(/.{8}/g)
      .map((byte) => Number.parseInt(byte, 2)),
  );
  const counter = Buffer.alloc(8);
  counter.writeUInt32BE(Math.floor(Date.now() / 30_000) + steps, 4);
  const digest = createHmac('sha1', key).update(counter).digest();
  return String((digest.readUInt32BE(digest[19] & 15) & 0x7fffffff) % 1e6).padStart(6, '0');
}

/** It spends the present code, so `codeFor(secret, 1)` is the next that works. */
export async function turnOnSecondFactor(user: Client) {
  const { uri } = succeeded(await user.post('/api/account/two-factor', { password: user.password }));
  const secret = new URL(uri).searchParams.get('secret');
  const first = codeFor(secret);
  const { recoveryCodes } = succeeded(await user.put('/api/account/two-factor', { code: first }));
  return { uri, secret, first, recoveryCodes };
}
