import {
  queryHistory,
  queryListQuery,
  subjectQueries,
  subjectQueriesQuery,
  uploadReply,
} from '../../../../lib/contracts/query.ts';
import { idParams, messageReply } from '../../../../lib/contracts/scalars.ts';
import type { Feature } from '../../../infra/feature.ts';
import type { Api } from '../../../infra/http/api.ts';
import type { Services } from '../../../infra/services.ts';
import { requireSubject } from '../../clients/index.ts';
import { listQueries } from './history.ts';
import { ingest } from './ingest.ts';
import { acceptUploads, withUpload } from './receive.ts';
import { removeQuery } from './remove.ts';

const tags = ['queries'];

function routes(api: Api, services: Services): void {
  const { db } = services;

  acceptUploads(api);

  api.post(
    '/api/query/upload',
    {
      config: { changes: true },
      schema: {
        summary: 'Upload a file or an archive',
        description:
          'A multipart form with `file` and, before or after it, any of `riskSubjectId`, `period`, `askBeforeShrinking`, `askIfMisdated`, `answers` and `uploadId`.',
        tags,
        consumes: ['multipart/form-data'],
        response: { 200: uploadReply },
      },
    },
    (request) =>
      withUpload(request, ({ files, fields, memory }) => ingest(services, request.user, files, { ...fields, memory })),
  );

  api.get(
    '/api/query/list',
    {
      schema: {
        summary: 'List uploads and fetches',
        tags,
        querystring: queryListQuery,
        response: { 200: queryHistory },
      },
    },
    async ({ user, query }) => {
      const { items, total } = await listQueries(db, user.workspaceId, query);
      return { queriesHistory: items, total };
    },
  );

  api.get(
    '/api/query/risk-subject',
    {
      schema: {
        summary: "List one taxpayer's uploads and fetches",
        tags,
        querystring: subjectQueriesQuery,
        response: { 200: subjectQueries },
      },
    },
    async ({ user, query }) => {
      const subject = await requireSubject(db, user.workspaceId, query.id);
      const { items, total } = await listQueries(db, user.workspaceId, { ...query, riskSubjectId: subject.id });
      return { queries: items, total };
    },
  );

  api.delete(
    '/api/query/:id',
    {
      schema: {
        summary: 'Delete an upload, bringing back what it replaced',
        tags,
        params: idParams,
        response: { 200: messageReply },
      },
    },
    async ({ user, params }) => {
      await removeQuery(db, user, params.id);
      return { message: 'Archivo eliminado. Vuelve a evaluar para actualizar el resultado.' };
    },
  );
}

export const uploads: Feature = { routes };
