import type { FastifyReply, FastifyRequest } from 'fastify';
import { LOGIN_FAILED } from '../../../../lib/contracts/auth.ts';
import type { Handlers } from '../../../infra/http/api.ts';
import { isLocalRequest } from '../../../infra/http/provenance.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { recordAudit } from '../audit/audit.ts';
import { findInvitation } from '../workspaces/invitations.ts';
import { checkPassword } from './passwords.ts';
import { actorOf, closeSession, openSession, refreshSession, SESSION_IDLE_SECONDS, type Tokens } from './sessions.ts';
import { setupStateFor, signUp } from './sign-up.ts';

const COOKIE = 'sereno_refresh';

const cookieOptions = (request: FastifyRequest) =>
  ({ path: '/api/auth', httpOnly: true, sameSite: 'strict', secure: request.protocol === 'https' }) as const;

function handOver(reply: FastifyReply, tokens: Tokens) {
  reply.setCookie(COOKIE, tokens.refresh, { ...cookieOptions(reply.request), maxAge: SESSION_IDLE_SECONDS });
  return { access_token: tokens.access };
}

export function sessionRoutes(services: Services): Handlers {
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
