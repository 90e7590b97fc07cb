import { createHash, randomBytes } from 'node:crypto';

export const randomToken = (): string => randomBytes(24).toString('base64url');

/** All that is stored of a link, a key or a recovery code. They are too random to need a slow hash. */
export const hashOf = (token: string): string => createHash('sha256').update(token).digest('hex');
