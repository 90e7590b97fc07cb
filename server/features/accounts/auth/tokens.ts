import { randomUUID } from 'node:crypto';
import { type JWTPayload, jwtVerify, SignJWT } from 'jose';
import type { Secrets } from '../../../infra/secrets.ts';

type Purpose = 'access-token' | 'refresh-token';

export const signToken = (
  secrets: Secrets,
  purpose: Purpose,
  claims: JWTPayload,
  lifeSeconds: number,
): Promise<string> =>
  new SignJWT(claims)
    .setProtectedHeader({ alg: 'HS256', typ: 'JWT' })
    .setJti(randomUUID())
    .setIssuedAt()
    .setExpirationTime(`${lifeSeconds}s`)
    .sign(secrets.key(purpose));

/** Null unless we signed it for this purpose and it is still alive. */
export async function readToken<Claims>(secrets: Secrets, purpose: Purpose, token: unknown): Promise<Claims | null> {
  if (typeof token !== 'string') return null;
  return jwtVerify<Claims>(token, secrets.key(purpose), { algorithms: ['HS256'] }).then(
    ({ payload }) => payload,
    () => null,
  );
}
