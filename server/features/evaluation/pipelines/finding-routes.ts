import type { Handlers } from '../../../infra/http/api.ts';
import { notFound } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { loadEvidencePage, loadFindings } from '../assessments/store.ts';
import { findRun } from './store.ts';

export function findingRoutes(services: Services): Handlers {
  const ownRun = async (workspaceId: string, runId: string) => (await findRun(services.db, workspaceId, runId)).run.id;

  return {
    listFindings: async ({ user, params, query }) =>
      loadFindings(services, await ownRun(user.workspaceId, params.id), query),

    lookUpFindings: async ({ user, params, body }) =>
      loadFindings(services, await ownRun(user.workspaceId, params.id), body),

    async listEvidence({ user, params, query }) {
      const page = await loadEvidencePage(services, await ownRun(user.workspaceId, params.id), params.findingId, query);
      if (!page) throw notFound('Esa evaluación no tiene ese hallazgo.');
      return page;
    },
  };
}
