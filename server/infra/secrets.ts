import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';

export interface Secrets {
  /** An independent 256-bit key for each purpose. */
  key(purpose: 'access-token' | 'refresh-token' | 'setup-token'): Uint8Array;
  /** AES-256-GCM. The result opens only with the same `boundTo`. */
  seal(plain: string, boundTo: string): Uint8Array;
  /** Null if it was sealed under another secret, or for another owner. */
  open(sealed: Uint8Array, boundTo: string): string | null;
}

const SEAL_VERSION = 1;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export function deriveSecrets(rootSecret: string): Secrets {
  const derive = (purpose: string) => new Uint8Array(hkdfSync('sha256', rootSecret, 'sereno', purpose, 32));
  const sealKey = derive('clave');
  return {
    key: derive,
    seal(plain, boundTo) {
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv('aes-256-gcm', sealKey, nonce).setAAD(Buffer.from(boundTo));
      const body = Buffer.concat([cipher.update(plain, 'utf8'), cipher.final()]);
      return Buffer.concat([Buffer.of(SEAL_VERSION), nonce, cipher.getAuthTag(), body]);
    },
    open(sealed, boundTo) {
      const tagAt = 1 + NONCE_BYTES;
      try {
        const decipher = createDecipheriv('aes-256-gcm', sealKey, sealed.subarray(1, tagAt), {
          authTagLength: TAG_BYTES,
        });
        decipher.setAAD(Buffer.from(boundTo)).setAuthTag(sealed.subarray(tagAt, tagAt + TAG_BYTES));
        return Buffer.concat([decipher.update(sealed.subarray(tagAt + TAG_BYTES)), decipher.final()]).toString('utf8');
      } catch {
        return null;
      }
    },
  };
}
