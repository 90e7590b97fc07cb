import { randomUUID } from 'node:crypto';
import { and, eq, lt, type SQL, sql } from 'drizzle-orm';
import type { FastifyRequest } from 'fastify';
import { type JWTPayload, jwtVerify, SignJWT } from 'jose';
import type { TokenClaims } from '../../../../lib/contracts/auth.ts';
import { msSince, now } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { sessions, users } from '../../../infra/database/schema/identity.ts';
import type { Actor } from '../../../infra/http/api.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Secrets } from '../../../infra/secrets.ts';
import type { Services } from '../../../infra/services.ts';
import { recordAudit } from '../audit.ts';

type Purpose = 'access-token' | 'refresh-token';

const signToken = (secrets: Secrets, purpose: Purpose, claims: JWTPayload, lifeSeconds: number): Promise<string> =>
  new SignJWT(claims)
    .setProtectedHeader({ alg: 'HS256', typ: 'JWT' })
    .setJti(randomUUID())
    .setIssuedAt()
    .setExpirationTime(`${lifeSeconds}s`)
    .sign(secrets.key(purpose));

/** Null unless we signed it for this purpose and it is still alive. */
async function readToken<Claims>(secrets: Secrets, purpose: Purpose, token: unknown): Promise<Claims | null> {
  if (typeof token !== 'string') return null;
  return jwtVerify<Claims>(token, secrets.key(purpose), { algorithms: ['HS256'] }).then(
    ({ payload }) => payload,
    () => null,
  );
}

export type User = typeof users.$inferSelect;

export interface Tokens {
  access: string;
  refresh: string;
}

interface RefreshClaims {
  sid: string;
  generation: number;
}

export const SESSION_IDLE_SECONDS = 30 * 86_400;

/** The panel and the web page share the cookie, and may both refresh with it at once. */
const ROTATION_GRACE_MS = 10_000;

export const actorOf = (user: User): Actor => ({ workspaceId: user.workspaceId, userId: user.id, name: user.name });

export const sessionEnded = () => new Refusal(401, 'unauthorized', 'Tu sesión terminó. Inicia sesión de nuevo.');

const nextExpiry = () => new Date(Date.now() + SESSION_IDLE_SECONDS * 1000);

async function issueTokens(
  { secrets, settings }: Services,
  user: User,
  sid: string,
  generation: number,
): Promise<Tokens> {
  const claims: Omit<TokenClaims, 'exp'> = { sub: user.id, email: user.email, name: user.name, role: user.role, sid };
  return {
    access: await signToken(secrets, 'access-token', claims, settings.accessTtlSeconds),
    refresh: await signToken(secrets, 'refresh-token', { sid, generation }, SESSION_IDLE_SECONDS),
  };
}

const withUser = (db: Db, sid: string) =>
  db
    .select({ session: sessions, user: users })
    .from(sessions)
    .innerJoin(users, eq(users.id, sessions.userId))
    .where(eq(sessions.id, sid));

export async function openSession(
  tx: Db,
  services: Services,
  user: User,
  { ip, headers }: FastifyRequest,
): Promise<Tokens> {
  const id = randomUUID();
  const userAgent = headers['user-agent']?.slice(0, 300);
  await tx
    .insert(sessions)
    .values({ id, userId: user.id, rotatedAt: now(), expiresAt: nextExpiry(), userAgent, address: ip });
  return issueTokens(services, user, id, 0);
}

/** A token from an earlier generation has two holders, so it ends the session for both. */
export async function refreshSession(services: Services, refreshToken: string | undefined): Promise<Tokens> {
  const claims = await readToken<RefreshClaims>(services.secrets, 'refresh-token', refreshToken);
  if (!claims) throw sessionEnded();
  const { db, events } = services;
  const [rotated] = await db
    .update(sessions)
    .set({ generation: sql`${sessions.generation} + 1`, rotatedAt: now(), expiresAt: nextExpiry() })
    .where(and(eq(sessions.id, claims.sid), eq(sessions.generation, claims.generation)))
    .returning({ id: sessions.id });
  const [found] = await withUser(db, claims.sid);
  if (!found) throw sessionEnded();
  const { session, user } = found;
  const inGrace = claims.generation === session.generation - 1 && msSince(session.rotatedAt) < ROTATION_GRACE_MS;
  if (rotated || inGrace) return issueTokens(services, user, session.id, session.generation);

  await db.delete(sessions).where(eq(sessions.id, session.id));
  await recordAudit(db, actorOf(user), 'session-revoked');
  events.endSessions([session.id]);
  throw sessionEnded();
}

export async function closeSession({ db, events, secrets }: Services, tokens: Partial<Tokens>): Promise<void> {
  const claims =
    (await readToken<RefreshClaims>(secrets, 'refresh-token', tokens.refresh)) ??
    (await readAccessToken(secrets, tokens.access));
  const [found] = claims ? await withUser(db, claims.sid) : [];
  if (!found) return;
  await db.delete(sessions).where(eq(sessions.id, found.session.id));
  await recordAudit(db, actorOf(found.user), 'sign-out');
  events.endSessions([found.session.id]);
}

export const readAccessToken = (secrets: Secrets, token: unknown) =>
  readToken<TokenClaims>(secrets, 'access-token', token);

/** Gives their ids, for `events.endSessions` after the commit. */
export async function deleteSessions(tx: Db, which: SQL, also?: SQL): Promise<string[]> {
  return (await tx.delete(sessions).where(and(which, also)).returning({ id: sessions.id })).map(({ id }) => id);
}

export async function forgetExpiredSessions(db: Db): Promise<void> {
  await db.delete(sessions).where(lt(sessions.expiresAt, new Date()));
}
