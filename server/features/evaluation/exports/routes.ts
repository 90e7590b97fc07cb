import type { FastifyReply } from 'fastify';
import { portfolioExportRequest } from '../../../../lib/contracts/exports.ts';
import { idParams } from '../../../../lib/contracts/scalars.ts';
import type { Feature } from '../../../infra/feature.ts';
import { MEDIA_TYPES, sendFile } from '../../../infra/http/send-file.ts';
import { type Exported, type ExportFormat, exportForClient, exportPortfolio, exportRun } from './export.ts';

const tags = ['exports'];

const send = (reply: FastifyReply, format: ExportFormat, { name, bytes }: Exported) =>
  sendFile(reply, name, MEDIA_TYPES[format], bytes);

export const reports: Feature = {
  routes(api, services) {
    api.get(
      '/api/pipelines/export/:id',
      { schema: { summary: "Export a run's assessment as a PDF", tags, params: idParams } },
      async ({ user, params }, reply) => send(reply, 'pdf', await exportRun(services, user, params.id, 'pdf')),
    );

    api.get(
      '/api/pipelines/export/:id/xlsx',
      { schema: { summary: "Export a run's findings and their evidence as XLSX", tags, params: idParams } },
      async ({ user, params }, reply) => send(reply, 'xlsx', await exportRun(services, user, params.id, 'xlsx')),
    );

    api.get(
      '/api/pipelines/export/:id/client',
      { schema: { summary: "Export a run's assessment as a PDF for the client", tags, params: idParams } },
      async ({ user, params }, reply) => send(reply, 'pdf', await exportForClient(services, user, params.id)),
    );

    api.post(
      '/api/exports/portfolio',
      { schema: { summary: 'Export the portfolio as XLSX, or as a one-page PDF', tags, body: portfolioExportRequest } },
      async ({ user, body }, reply) => send(reply, body.format, await exportPortfolio(services, user, body)),
    );
  },
};
