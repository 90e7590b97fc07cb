import { eq, ne, or } from 'drizzle-orm';
import { abridge } from '../../../../lib/contracts/abridged.ts';
import type { PipelineChanges } from '../../../../lib/contracts/pipeline.ts';
import { inWorkspace } from '../../../infra/database/database.ts';
import { pipelines } from '../../../infra/database/schema/runs.ts';
import type { Routes } from '../../../infra/feature.ts';
import { notFound, Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { changedBetween, loadStanding, requireSubject } from '../../clients/index.ts';
import { compareRuns, loadEvidencePage, loadFindings } from '../assessments/store.ts';
import { findBatch, startBatch } from './batches.ts';
import { refreshOutdated } from './refresh.ts';
import { startPipeline } from './start.ts';
import { currencyOf, findPipeline, findRun, hasResult, listPipelines, runBefore } from './store.ts';

async function changesOf(
  services: Services,
  workspaceId: string,
  id: string,
  againstId?: string,
): Promise<PipelineChanges> {
  const { db } = services;
  const { run } = await findRun(db, workspaceId, id);
  // Evaluating right after an automatic run would otherwise hide what that one found.
  const { storedOnly, inputsRevision, asOf } = pipelines;
  const notItsTwin = run.storedOnly
    ? undefined
    : or(eq(storedOnly, false), ne(inputsRevision, run.inputsRevision), ne(asOf, run.asOf));
  const against = againstId
    ? (await findRun(db, workspaceId, againstId)).run
    : await runBefore(db, run, hasResult, notItsTwin);
  if (against && against.riskSubjectId !== run.riskSubjectId)
    throw new Refusal(400, 'different-subjects', 'Solo se pueden comparar evaluaciones de un mismo contribuyente.');
  const standing = await loadStanding(db, run.riskSubjectId);
  const changes = against && (await compareRuns(services, against.id, run.id, changedBetween(standing, against, run)));
  if (againstId && !changes)
    throw new Refusal(409, 'no-assessment', 'Solo se pueden comparar evaluaciones que terminaron con un resultado.');
  if (!against || !changes) return { against: null, changes: null };
  return {
    against: { pipelineId: against.id, createdAt: against.createdAt.toISOString(), asOf: against.asOf },
    changes,
  };
}

export const pipelineRoutes: Routes = (services) => {
  const { db } = services;
  const ownRun = async (workspaceId: string, runId: string) => (await findRun(db, workspaceId, runId)).run.id;

  return {
    startRun: ({ user, body: { riskSubjectId, ...options } }) => startPipeline(services, user, riskSubjectId, options),

    refreshOutdated: async ({ user, body }) => ({
      started: await refreshOutdated(services, user, body.riskSubjectIds),
    }),

    listRuns: ({ user, query }) => listPipelines(db, inWorkspace(pipelines, user.workspaceId), query),

    async listSubjectRuns({ user, params, query }) {
      const subject = await requireSubject(db, user.workspaceId, params.id);
      return listPipelines(db, eq(pipelines.riskSubjectId, subject.id), query);
    },

    async getRun({ user, params, query }) {
      const { riskAssessment, ...run } = await findPipeline(db, user.workspaceId, params.id);
      return { ...run, riskAssessment: riskAssessment && query.abridged ? abridge(riskAssessment) : riskAssessment };
    },

    getRunCurrency: async ({ user, params }) => currencyOf(db, (await findRun(db, user.workspaceId, params.id)).run),

    getRunChanges: ({ user, params, query }) => changesOf(services, user.workspaceId, params.id, query.against),

    listFindings: async ({ user, params, query }) =>
      loadFindings(services, await ownRun(user.workspaceId, params.id), query),

    lookUpFindings: async ({ user, params, body }) =>
      loadFindings(services, await ownRun(user.workspaceId, params.id), body),

    async listEvidence({ user, params, query }) {
      const page = await loadEvidencePage(services, await ownRun(user.workspaceId, params.id), params.findingId, query);
      if (!page) throw notFound('Esa evaluación no tiene ese hallazgo.');
      return page;
    },

    startBatch: ({ user, body }) => startBatch(services, user, body.riskSubjectIds),

    getBatch: ({ user, params }) => findBatch(services, user.workspaceId, params.id),
  };
};
