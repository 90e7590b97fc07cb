import { eq } from 'drizzle-orm';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { LOGIN_FAILED } from '../../../../lib/contracts/auth.ts';
import { users } from '../../../infra/database/schema/identity.ts';
import type { Feature } from '../../../infra/feature.ts';
import { isLocalRequest } from '../../../infra/http/access.ts';
import type { Handlers } from '../../../infra/http/api.ts';
import { notFound, Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { recordAudit } from '../audit.ts';
import { findInvitation } from '../workspaces/invitations.ts';
import { forgetOldAttempts } from './login-limits.ts';
import { checkPassword, setPassword } from './passwords.ts';
import {
  actorOf,
  closeSession,
  forgetExpiredSessions,
  openSession,
  refreshSession,
  SESSION_IDLE_SECONDS,
  type Tokens,
  type User,
} from './sessions.ts';
import { setupStateFor, signUp } from './sign-up.ts';

const COOKIE = 'sereno_refresh';

const cookieOptions = (request: FastifyRequest) =>
  ({ path: '/api/auth', httpOnly: true, sameSite: 'strict', secure: request.protocol === 'https' }) as const;

function handOver(reply: FastifyReply, tokens: Tokens) {
  reply.setCookie(COOKIE, tokens.refresh, { ...cookieOptions(reply.request), maxAge: SESSION_IDLE_SECONDS });
  return { access_token: tokens.access };
}

function sessionRoutes(services: Services): Handlers {
  const { db } = services;

  return {
    getSetup: async ({ raw, query }) => ({
      ...(await setupStateFor(db, services, isLocalRequest(raw))),
      invitation: query.invitation ? await findInvitation(db, query.invitation) : undefined,
    }),

    signUp: async (request, reply) =>
      handOver(reply, await signUp(services, request.body, isLocalRequest(request.raw))),

    async logIn({ body, ip }, reply) {
      const user = await checkPassword(db, body.username, body.password, ip);
      if (!user) throw new Refusal(401, 'bad-credentials', LOGIN_FAILED);
      await recordAudit(db, actorOf(user), 'sign-in', `Desde ${ip}`);
      return handOver(reply, await openSession(db, services, user));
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
}

function theAccount([user]: User[]): User {
  if (!user) throw notFound('La cuenta ya no existe.');
  return user;
}

const accountRoutes = ({ db, events }: Services): Handlers => ({
  getAccount: async ({ user }) => theAccount(await db.select().from(users).where(eq(users.id, user.userId))),

  updateAccount: async ({ user, body }) =>
    theAccount(await db.update(users).set(body).where(eq(users.id, user.userId)).returning()),

  async changePassword({ user, body, ip }) {
    const owner = await checkPassword(db, user.email, body.currentPassword, ip);
    // Not a 401, which a client takes for an expired token.
    if (!owner) throw new Refusal(403, 'wrong-password', 'La contraseña actual no es correcta.');
    events.endSessions(
      await setPassword(db, owner, body.newPassword, { name: user.name, keptSession: user.sessionId }),
    );
    return { message: 'Contraseña actualizada.' };
  },
});

export const auth: Feature = {
  routes: (services) => ({ ...sessionRoutes(services), ...accountRoutes(services) }),
  jobs: [
    {
      name: 'forget-expired-sessions',
      cron: '17 4 * * *',
      async run(_data, { services }) {
        await forgetExpiredSessions(services.db);
        await forgetOldAttempts(services.db);
      },
    },
  ],
};
