import cookie from '@fastify/cookie';
import helmet from '@fastify/helmet';
import swagger from '@fastify/swagger';
import { sql } from 'drizzle-orm';
import fastify, { type FastifyBaseLogger, type FastifyInstance, LogController } from 'fastify';
import { jsonSchemaTransform, serializerCompiler, validatorCompiler } from 'fastify-type-provider-zod';
import { now } from '../clock.ts';
import type { Feature } from '../feature.ts';
import { packageVersion } from '../package-files.ts';
import type { Services } from '../services.ts';
import { admit } from './access.ts';
import type { Authenticate, Handlers } from './api.ts';
import { replyWithError, wordValidationInSpanish } from './error-replies.ts';
import { serveRoutes } from './serve-routes.ts';
import { serveWebApp, zipExtension } from './web-app.ts';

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

/** Clients send a blank for a filter that is not set, and a JSON content type with no body. */
function tolerateBlanks(api: FastifyInstance): void {
  const parseJson = api.getDefaultJsonParser('error', 'error');
  api.addContentTypeParser<string>('application/json', { parseAs: 'string' }, (request, body, done) =>
    body === '' ? done(null, {}) : parseJson(request, body, done),
  );
  api.addHook('preValidation', async (request) => {
    request.query = Object.fromEntries(Object.entries(request.query as object).filter(([, value]) => value !== ''));
    if (!request.headers['content-type']) request.body ??= {};
  });
}

export async function createApi(
  services: Services,
  features: Feature[],
  authenticate: Authenticate,
): Promise<FastifyInstance> {
  wordValidationInSpanish();
  const api = fastify({
    loggerInstance: services.log as FastifyBaseLogger,
    logController: new LogController({ disableRequestLogging: true }),
    trustProxy: services.settings.trustedProxies,
    bodyLimit: BODY_LIMIT_BYTES,
    return503OnClosing: false,
    frameworkErrors: replyWithError,
  });
  api.setValidatorCompiler(validatorCompiler).setSerializerCompiler(serializerCompiler).setErrorHandler(replyWithError);
  tolerateBlanks(api);

  await api.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: CONTENT_POLICY },
    frameguard: { action: 'deny' },
  });
  await api.register(cookie);
  await api.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Sereno', version: packageVersion() },
      components: { securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } } },
    },
    transform: jsonSchemaTransform,
  });

  api.decorateRequest('user');
  api.addHook('onRequest', (request, reply) => {
    // The screens take today's date from it.
    if (request.url.startsWith('/api/')) reply.header('date', now().toUTCString());
    return admit(request, services.settings, authenticate);
  });
  // The route's pattern, not the URL: a query string holds names, RUTs and invitations.
  api.addHook('onResponse', async ({ log, method, routeOptions, user }, { statusCode, elapsedTime }) =>
    log.info(
      { method, route: routeOptions.url, status: statusCode, ms: Math.round(elapsedTime), userId: user?.userId },
      'request',
    ),
  );

  let extension: Uint8Array | undefined;
  const handlers: Handlers = {
    health: () => services.db.execute(sql`select 1`).then(() => ({ status: 'ok' })),
    openApi: () => api.swagger(),
    async downloadExtension() {
      extension ??= await zipExtension();
      return { name: 'sereno-chrome.zip', bytes: extension };
    },
  };
  await serveWebApp(api);
  for (const routes of features.flatMap((feature) => feature.routes)) Object.assign(handlers, routes(services));
  serveRoutes(api, handlers, services.events);
  return api;
}
