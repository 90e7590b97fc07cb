import swagger from '@fastify/swagger';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { errorReply } from '../../../lib/contracts/scalars.ts';
import { packageVersion } from '../package-files.ts';
import type { Api } from './api.ts';

/** Describes every route under /api. A public one has an empty `security`. */
export async function describeApi(api: Api): Promise<void> {
  await api.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Sereno', version: packageVersion() },
      components: { securitySchemes: { bearer: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT' } } },
      security: [{ bearer: [] }],
    },
    transform(input) {
      const { schema, url, route } = input;
      const security = route.config?.access === 'public' ? [] : [{ bearer: [] }];
      const response = { ...(schema?.response as object | undefined), default: errorReply };
      return jsonSchemaTransform({
        ...input,
        schema: { ...schema, hide: !url.startsWith('/api/'), security, response },
      });
    },
  });
  api.get(
    '/api/openapi.json',
    { config: { access: 'public' }, schema: { summary: 'This document', tags: ['system'] } },
    () => api.swagger(),
  );
}
