import { extname } from 'node:path';
import multipart from '@fastify/multipart';
import type { FastifyInstance, FastifyReply, FastifyRequest, FastifySchema } from 'fastify';
import { z } from 'zod';
import { ROUTE_GROUPS, type RouteName } from '../../../lib/contracts/routes/index.ts';
import { PATH_PARAMS, type Route } from '../../../lib/contracts/routes/route.ts';
import { errorReply } from '../../../lib/contracts/scalars.ts';
import { subjectIdsIn } from '../../../lib/domain/route-path.ts';
import type { Events } from '../socket/events.ts';
import { needsToken } from './access.ts';
import type { Download, Handlers } from './api.ts';

type Handler = (request: FastifyRequest, reply: FastifyReply) => unknown;

const MEDIA_TYPES: Record<string, string> = {
  '.pdf': 'application/pdf',
  '.xlsx': 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  '.zip': 'application/zip',
};

const sendFile = (reply: FastifyReply, { name, bytes }: Download) =>
  reply
    .type(MEDIA_TYPES[extname(name)] ?? 'application/octet-stream')
    .header('content-disposition', `attachment; filename="${name}"`)
    .send(bytes);

function schemaOf({ at, summary, access, query, body, form, reply }: Route): FastifySchema {
  const params = Object.entries(PATH_PARAMS).filter(([name]) => at.split('/').includes(`:${name}`));
  return {
    summary,
    security: needsToken(access) ? [{ bearer: [] }] : [],
    params: z.object(Object.fromEntries(params)),
    ...(query && { querystring: query }),
    ...(body ? { body } : form && { consumes: ['multipart/form-data'] }),
    response: { ...(reply !== 'file' && { 200: reply }), default: errorReply },
  };
}

/** Serves the table. A route with no handler keeps the server from starting. */
export function serveRoutes(api: FastifyInstance, handlers: Handlers, events: Events): void {
  for (const [tag, table] of Object.entries(ROUTE_GROUPS))
    for (const [name, route] of Object.entries<Route>(table)) {
      const handler = handlers[name as RouteName] as Handler | undefined;
      if (!handler) throw new Error(`The route ${name} has no handler.`);
      const [method = '', url = ''] = route.at.split(' ');
      api.register(async (scope) => {
        if (route.form) await scope.register(multipart);
        scope.route({
          method,
          url,
          config: { route },
          bodyLimit: route.bodyLimit,
          schema: { ...schemaOf(route), operationId: name, tags: [tag] },
          serializerCompiler: route.asStored && (() => (reply) => JSON.stringify(reply)),
          async handler(request, reply) {
            const result = await handler(request, reply);
            if (route.changes?.length && request.user)
              events.toWorkspace(request.user.workspaceId, 'workspaceChanged', {
                topics: route.changes,
                subjectIds: subjectIdsIn(route.at, request.params as object),
                removed: [],
              });
            return route.reply === 'file' ? sendFile(reply, result as Download) : result;
          },
        });
      });
    }
}
