import cookie from '@fastify/cookie';
import helmet from '@fastify/helmet';
import { sql } from 'drizzle-orm';
import fastify, { type FastifyBaseLogger, type FastifyRequest, LogController } from 'fastify';
import { serializerCompiler, validatorCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { now } from '../clock.ts';
import { assertDiskSpace } from '../disk-space.ts';
import type { Feature } from '../feature.ts';
import { Refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import type { Api, Authenticate } from './api.ts';
import { replyWithError, wordValidationInSpanish } from './error-replies.ts';
import { describeApi } from './openapi.ts';
import { hasKnownHost } from './provenance.ts';
import { serveWebApp } from './web-app.ts';

/** Inline styles are what the dialog, toast and chart libraries inject. */
const CONTENT_POLICY = {
  defaultSrc: ["'self'"],
  scriptSrc: ["'self'"],
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", 'data:'],
  objectSrc: ["'none'"],
  baseUri: ["'none'"],
  formAction: ["'self'"],
  frameAncestors: ["'none'"],
};

/** Room for a list of 10,000 RUTs with their names. */
const BODY_LIMIT_BYTES = 4 * 1024 * 1024;

async function guard(request: FastifyRequest, { settings }: Services, authenticate: Authenticate): Promise<void> {
  if (!hasKnownHost(request.raw, settings))
    throw new Refusal(403, 'unknown-host', 'Este servidor no atiende con ese nombre. Agrégalo a SERENO_ALLOWED_HOSTS.');
  const { url, config } = request.routeOptions;
  if (!url?.startsWith('/api/') || config.access === 'public') return;
  request.user = (await authenticate(/^Bearer (.+)$/i.exec(request.headers.authorization ?? '')?.[1])).user;
  if (config.access === 'admin' && request.user.role !== 'admin')
    throw new Refusal(403, 'admin-only', 'Solo un administrador puede hacer esto.');
  if (['POST', 'PUT', 'PATCH'].includes(request.method))
    assertDiskSpace(settings, Number(request.headers['content-length']) || 0);
}

/** Clients send a blank for a filter that is not set, and a JSON content type with no body. */
function tolerateBlanks(api: Api): void {
  const parseJson = api.getDefaultJsonParser('error', 'error');
  api.addContentTypeParser<string>('application/json', { parseAs: 'string' }, (request, body, done) =>
    body === '' ? done(null, {}) : parseJson(request, body, done),
  );
  api.addHook('preValidation', async (request) => {
    request.query = Object.fromEntries(Object.entries(request.query as object).filter(([, value]) => value !== ''));
    if (!request.headers['content-type']) request.body ??= {};
  });
}

export async function createApi(services: Services, features: Feature[], authenticate: Authenticate): Promise<Api> {
  wordValidationInSpanish();
  const api = fastify({
    loggerInstance: services.log as FastifyBaseLogger,
    logController: new LogController({ disableRequestLogging: true }),
    trustProxy: services.settings.trustedProxies,
    bodyLimit: BODY_LIMIT_BYTES,
    return503OnClosing: false,
    frameworkErrors: replyWithError,
  }).withTypeProvider<ZodTypeProvider>();
  api.setValidatorCompiler(validatorCompiler).setSerializerCompiler(serializerCompiler).setErrorHandler(replyWithError);
  tolerateBlanks(api);

  await api.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: CONTENT_POLICY },
    frameguard: { action: 'deny' },
  });
  await api.register(cookie);
  await describeApi(api);
  await serveWebApp(api);

  api.decorateRequest('user');
  api.addHook('onRequest', (request, reply) => {
    // The screens take today's date from it.
    if (request.url.startsWith('/api/')) reply.header('date', now().toUTCString());
    return guard(request, services, authenticate);
  });
  api.addHook('onResponse', async ({ method, routeOptions, user }, { statusCode }) => {
    const { changes = ['PUT', 'PATCH', 'DELETE'].includes(method) } = routeOptions.config;
    if (changes && user && statusCode < 300)
      services.events.toWorkspace(user.workspaceId, 'workspaceChanged', { removed: [] });
  });
  // The route's pattern, not the URL: a query string holds names, RUTs and invitations.
  api.addHook('onResponse', async ({ log, method, routeOptions, user }, { statusCode, elapsedTime }) =>
    log.info(
      { method, route: routeOptions.url, status: statusCode, ms: Math.round(elapsedTime), userId: user?.userId },
      'request',
    ),
  );

  api.get(
    '/api/health',
    {
      config: { access: 'public' },
      schema: { summary: '200 once ready', tags: ['system'], response: { 200: z.object({ status: z.literal('ok') }) } },
    },
    async () => {
      await services.db.execute(sql`select 1`);
      return { status: 'ok' as const };
    },
  );
  for (const feature of features)
    await api.register(async (scope) => feature.routes?.(scope.withTypeProvider<ZodTypeProvider>(), services));
  return api;
}
