import type { FastifyReply, FastifyRequest } from 'fastify';
import { LOGIN_FAILED } from '../../../../lib/domain/sign-in.ts';
import type { Routes } from '../../../infra/feature.ts';
import { isLocalRequest } from '../../../infra/http/access.ts';
import { Refusal } from '../../../infra/refusal.ts';
import { recordAudit } from '../audit.ts';
import { findInvitation } from '../workspaces/invitations.ts';
import { findReset, redeemResetLink } from './password-resets.ts';
import { checkCredentials } from './second-factor.ts';
import { actorOf, closeSession, openSession, refreshSession, SESSION_IDLE_SECONDS, type Tokens } from './sessions.ts';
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
