import { and, desc, eq, gt, ne } from 'drizzle-orm';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { LOGIN_FAILED } from '../../../../lib/domain/sign-in.ts';
import { type Db, hasId } from '../../../infra/database/database.ts';
import { sessions, users } from '../../../infra/database/schema/identity.ts';
import type { Routes } from '../../../infra/feature.ts';
import { isLocalRequest } from '../../../infra/http/access.ts';
import type { SignedInUser } from '../../../infra/http/api.ts';
import { notFound, Refusal } from '../../../infra/refusal.ts';
import { recordAudit } from '../audit.ts';
import { findInvitation } from '../workspaces/invitations.ts';
import { findReset, redeemResetLink } from './password-resets.ts';
import { hashPassword, requirePassword, setPassword } from './passwords.ts';
import { checkCredentials, loadSecondFactor } from './second-factor.ts';
import {
  actorOf,
  closeSession,
  deleteSessions,
  openSession,
  refreshSession,
  SESSION_IDLE_SECONDS,
  type Tokens,
} from './sessions.ts';
import { setupStateFor, signUp } from './sign-up.ts';

const COOKIE = 'sereno_refresh';

const cookieOptions = (request: FastifyRequest) =>
  ({ path: '/api/auth', httpOnly: true, sameSite: 'strict', secure: request.protocol === 'https' }) as const;

function handOver(reply: FastifyReply, tokens: Tokens) {
  reply.setCookie(COOKIE, tokens.refresh, { ...cookieOptions(reply.request), maxAge: SESSION_IDLE_SECONDS });
  return { access_token: tokens.access };
}

export const sessionRoutes: Routes = (services) => {
  const { db } = services;

  return {
    getSetup: async ({ raw, query }) => ({
      ...(await setupStateFor(db, services, isLocalRequest(raw))),
      invitation: query.invitation ? await findInvitation(db, query.invitation) : undefined,
      reset: query.reset ? await findReset(db, query.reset) : undefined,
    }),

    signUp: async (request, reply) => handOver(reply, await signUp(services, request.body, request)),

    async logIn(request, reply) {
      const user = await checkCredentials(services, request.body, request.ip, 401);
      if (!user) throw new Refusal(401, 'bad-credentials', LOGIN_FAILED);
      await recordAudit(db, actorOf(user), 'sign-in', `Desde ${request.ip}`);
      return handOver(reply, await openSession(db, services, user, request));
    },

    async redeemResetLink({ body }) {
      services.events.endSessions(await redeemResetLink(db, body.token, body.password));
      return { message: 'Contraseña actualizada.' };
    },

    refreshSession: async (request, reply) => handOver(reply, await refreshSession(services, request.cookies[COOKIE])),

    async logOut(request, reply) {
      await closeSession(services, {
        refresh: request.cookies[COOKIE],
        access: request.headers.authorization?.split(' ')[1],
      });
      reply.clearCookie(COOKIE, cookieOptions(request));
      return { message: 'Sesión cerrada.' };
    },
  };
};

/** In the order in which to look: each also claims to be those after it. */
const BROWSERS = { 'Edg/': 'Edge', 'OPR/': 'Opera', 'Firefox/': 'Firefox', 'Chrome/': 'Chrome', 'Safari/': 'Safari' };
const SYSTEMS = { Windows: 'Windows', Android: 'Android', iPhone: 'iPhone', Macintosh: 'macOS', Linux: 'Linux' };

function deviceOf(userAgent: string | null): string | null {
  const named = [BROWSERS, SYSTEMS].flatMap(
    (names) => Object.entries(names).find(([mark]) => userAgent?.includes(mark))?.[1] ?? [],
  );
  return named.join(' en ') || userAgent;
}

async function loadAccount(db: Db, { userId, owesSecondFactor }: SignedInUser) {
  const [user] = await db.select().from(users).where(eq(users.id, userId));
  if (!user) throw notFound('La cuenta ya no existe.');
  const factor = await loadSecondFactor(db, userId);
  const secondFactor = factor && {
    since: factor.confirmedAt.toISOString(),
    recoveryCodesLeft: factor.recoveryHashes.length,
  };
  return { ...user, secondFactor, owesSecondFactor };
}

export const accountRoutes: Routes = ({ db, events }) => ({
  getAccount: ({ user }) => loadAccount(db, user),

  async updateAccount({ user, body }) {
    await db.update(users).set(body).where(eq(users.id, user.userId));
    return loadAccount(db, user);
  },

  async changePassword({ user, body, ip }) {
    const owner = await requirePassword(db, user.email, body.currentPassword, ip);
    const passwordHash = await hashPassword(body.newPassword);
    const by = { name: user.name, keptSession: user.sessionId };
    events.endSessions(await db.transaction((tx) => setPassword(tx, owner, passwordHash, by)));
    return { message: 'Contraseña actualizada.' };
  },

  async listSessions({ user }) {
    const alive = and(eq(sessions.userId, user.userId), gt(sessions.expiresAt, new Date()));
    const rows = await db
      .select()
      .from(sessions)
      .where(alive)
      .orderBy(desc(eq(sessions.id, user.sessionId)), desc(sessions.rotatedAt));
    return {
      sessions: rows.map(({ id, userAgent, address, rotatedAt }) => ({
        id,
        current: id === user.sessionId,
        device: deviceOf(userAgent),
        address,
        usedAt: rotatedAt.toISOString(),
      })),
    };
  },

  async endSession({ user, params }) {
    const ended = await deleteSessions(db, eq(sessions.userId, user.userId), hasId(sessions.id, params.id));
    if (ended.length === 0) throw notFound('Esa sesión ya terminó.');
    await recordAudit(db, user, 'session-ended');
    events.endSessions(ended);
    return { message: 'Sesión cerrada.' };
  },

  async endOtherSessions({ user }) {
    events.endSessions(await deleteSessions(db, eq(sessions.userId, user.userId), ne(sessions.id, user.sessionId)));
    await recordAudit(db, user, 'session-ended', 'Todas las demás');
    return { message: 'Se cerraron tus otras sesiones.' };
  },
});
