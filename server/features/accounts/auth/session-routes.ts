import type { FastifyReply, FastifyRequest } from 'fastify';
import {
  LOGIN_FAILED,
  loginRequest,
  setupQuery,
  setupState,
  signupRequest,
  tokenReply,
} from '../../../../lib/contracts/auth.ts';
import { messageReply } from '../../../../lib/contracts/scalars.ts';
import type { Api } from '../../../infra/http/api.ts';
import { hasTrustedOrigin, isLocalRequest } from '../../../infra/http/provenance.ts';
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

export function sessionRoutes(api: Api, services: Services): void {
  const { db, settings } = services;
  const tags = ['auth'];
  const response = { 200: tokenReply };
  const cookieRoute = {
    config: { access: 'public' } as const,
    async onRequest(request: FastifyRequest) {
      if (!hasTrustedOrigin(request.raw, settings))
        throw new Refusal(403, 'foreign-origin', 'La solicitud viene de otro sitio web, y se rechazó.');
    },
  };

  api.get(
    '/api/auth/setup',
    {
      config: { access: 'public' },
      schema: {
        summary: 'Whether an account can be created',
        tags,
        querystring: setupQuery,
        response: { 200: setupState },
      },
    },
    async ({ raw, query }) => ({
      ...(await setupStateFor(db, services, isLocalRequest(raw))),
      invitation: query.invitation ? await findInvitation(db, query.invitation) : undefined,
    }),
  );

  api.post(
    '/api/subscriptions/signup',
    { ...cookieRoute, schema: { summary: 'Create an account and sign in', tags, body: signupRequest, response } },
    async (request, reply) => handOver(reply, await signUp(services, request.body, isLocalRequest(request.raw))),
  );

  api.post(
    '/api/auth/login',
    { ...cookieRoute, schema: { summary: 'Sign in', tags, body: loginRequest, response } },
    async ({ body, ip }, reply) => {
      const user = await checkPassword(db, body.username, body.password, ip);
      if (!user) throw new Refusal(401, 'bad-credentials', LOGIN_FAILED);
      await recordAudit(db, actorOf(user), 'sign-in', `Desde ${ip}`);
      return handOver(reply, await openSession(db, services, user));
    },
  );

  api.post(
    '/api/auth/refresh',
    { ...cookieRoute, schema: { summary: 'Rotate the cookie and get a new token', tags, response } },
    async (request, reply) => handOver(reply, await refreshSession(services, request.cookies[COOKIE])),
  );

  api.post(
    '/api/auth/logout',
    { ...cookieRoute, schema: { summary: 'End the session', tags, response: { 200: messageReply } } },
    async (request, reply) => {
      await closeSession(services, {
        refresh: request.cookies[COOKIE],
        access: request.headers.authorization?.split(' ')[1],
      });
      reply.clearCookie(COOKIE, cookieOptions(request));
      return { message: 'Sesión cerrada.' };
    },
  );
}
