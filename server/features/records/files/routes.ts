import type { Feature } from '../../../infra/feature.ts';
import type { Handlers } from '../../../infra/http/api.ts';
import type { Services } from '../../../infra/services.ts';
import { requireSubject } from '../../clients/index.ts';
import { bookRoutes } from '../books/routes.ts';
import { tellStoredBooks } from '../books/upgrade.ts';
import { layoutRoutes } from '../layouts/routes.ts';
import { listQueries } from './history.ts';
import { ingest } from './ingest.ts';
import { withUpload } from './receive.ts';
import { removeQuery } from './remove.ts';

function routes(services: Services): Handlers {
  const { db } = services;

  return {
    ...bookRoutes(services),
    ...layoutRoutes(services),

    uploadFile: (request) =>
      withUpload(request, ({ files, fields, memory }) => ingest(services, request.user, files, { ...fields, memory })),

    async listFiles({ user, query }) {
      const { items, total } = await listQueries(db, user.workspaceId, query);
      return { queriesHistory: items, total };
    },

    async listSubjectFiles({ user, query }) {
      const subject = await requireSubject(db, user.workspaceId, query.id);
      const { items, total } = await listQueries(db, user.workspaceId, { ...query, riskSubjectId: subject.id });
      return { queries: items, total };
    },

    async deleteFile({ user, params }) {
      await removeQuery(db, user, params.id);
      return { message: 'Archivo eliminado. Vuelve a evaluar para actualizar el resultado.' };
    },
  };
}

export const uploads: Feature = { routes, upgrade: tellStoredBooks };
