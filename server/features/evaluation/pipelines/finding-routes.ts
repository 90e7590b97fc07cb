import {
  evidencePage,
  evidenceQuery,
  findingsPage,
  findingsQuery,
  findingsRequest,
} from '../../../../lib/contracts/finding.ts';
import { id, idParams } from '../../../../lib/contracts/scalars.ts';
import type { Api } from '../../../infra/http/api.ts';
import { notFound } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { loadEvidencePage, loadFindings } from '../assessments/store.ts';
import { findRun } from './store.ts';

export function findingRoutes(api: Api, services: Services): void {
  const path = '/api/pipelines/:id/findings';
  const tags = ['findings'];
  const listing = { tags, params: idParams, response: { 200: findingsPage } };
  const ownRun = async (workspaceId: string, runId: string) => (await findRun(services.db, workspaceId, runId)).run.id;

  api.get(
    path,
    { schema: { ...listing, summary: "Page through a run's findings", querystring: findingsQuery } },
    async ({ user, params, query }) => loadFindings(services, await ownRun(user.workspaceId, params.id), query),
  );

  api.post(
    path,
    { schema: { ...listing, summary: "Look up some of a run's findings, without evidence", body: findingsRequest } },
    async ({ user, params, body }) => loadFindings(services, await ownRun(user.workspaceId, params.id), body),
  );

  api.get(
    `${path}/:findingId/evidence`,
    {
      schema: {
        summary: "Page through a finding's evidence",
        tags,
        params: idParams.extend({ findingId: id }),
        querystring: evidenceQuery,
        response: { 200: evidencePage },
      },
    },
    async ({ user, params, query }) => {
      const page = await loadEvidencePage(services, await ownRun(user.workspaceId, params.id), params.findingId, query);
      if (!page) throw notFound('Esa evaluación no tiene ese hallazgo.');
      return page;
    },
  );
}
