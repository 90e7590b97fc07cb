import { eq, ne, or } from 'drizzle-orm';
import { abridge } from '../../../../lib/contracts/abridged.ts';
import {
  batch,
  changesQuery,
  type PipelineChanges,
  pipeline,
  pipelineChanges,
  pipelineList,
  pipelineListQuery,
  refreshReply,
  refreshRequest,
  runCurrency,
  startBatchRequest,
  startPipelineRequest,
} from '../../../../lib/contracts/pipeline.ts';
import { abridgedQuery, idParams } from '../../../../lib/contracts/scalars.ts';
import { inWorkspace } from '../../../infra/database/database.ts';
import { pipelines } from '../../../infra/database/schema/runs.ts';
import type { Api } from '../../../infra/http/api.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { changedBetween, loadStanding, requireSubject } from '../../clients/index.ts';
import { compareRuns } from '../assessments/store.ts';
import { findBatch, startBatch } from './batches.ts';
import { findingRoutes } from './finding-routes.ts';
import { refreshOutdated } from './refresh.ts';
import { startPipeline } from './start.ts';
import { currencyOf, findPipeline, findRun, hasResult, listPipelines, runBefore } from './store.ts';

const tags = ['pipelines'];

/** A stored assessment goes out as it was written, without being checked against a later release's schema. */
const asStored = { serializerCompiler: () => (reply: unknown) => JSON.stringify(reply) };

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

export function pipelineRoutes(api: Api, services: Services): void {
  const { db } = services;
  findingRoutes(api, services);
  const listing = { tags, querystring: pipelineListQuery, response: { 200: pipelineList } };

  api.post(
    '/api/pipelines',
    {
      schema: {
        summary: 'Start a run, or return the one under way',
        tags,
        body: startPipelineRequest,
        response: { 200: pipeline },
      },
    },
    ({ user, body: { riskSubjectId, ...options } }) => startPipeline(services, user, riskSubjectId, options),
  );

  api.post(
    '/api/pipelines/refresh',
    {
      schema: {
        summary: 'Evaluate outdated taxpayers again, from stored data',
        tags,
        body: refreshRequest,
        response: { 200: refreshReply },
      },
    },
    async ({ user, body }) => ({ started: await refreshOutdated(services, user, body.riskSubjectIds) }),
  );

  api.get('/api/pipelines', { ...asStored, schema: { summary: 'List runs', ...listing } }, ({ user, query }) =>
    listPipelines(db, inWorkspace(pipelines, user.workspaceId), query),
  );

  api.get(
    '/api/risk-subjects/:id/pipelines',
    { ...asStored, schema: { summary: "List a taxpayer's runs", params: idParams, ...listing } },
    async ({ user, params, query }) => {
      const subject = await requireSubject(db, user.workspaceId, params.id);
      return listPipelines(db, eq(pipelines.riskSubjectId, subject.id), query);
    },
  );

  api.get(
    '/api/pipelines/:id',
    {
      ...asStored,
      schema: { summary: 'Get a run', tags, params: idParams, querystring: abridgedQuery, response: { 200: pipeline } },
    },
    async ({ user, params, query }) => {
      const { riskAssessment, ...run } = await findPipeline(db, user.workspaceId, params.id);
      return { ...run, riskAssessment: riskAssessment && query.abridged ? abridge(riskAssessment) : riskAssessment };
    },
  );

  api.get(
    '/api/pipelines/:id/currency',
    { schema: { summary: 'Say whether a run still holds', tags, params: idParams, response: { 200: runCurrency } } },
    async ({ user, params }) => currencyOf(db, (await findRun(db, user.workspaceId, params.id)).run),
  );

  api.get(
    '/api/pipelines/:id/changes',
    {
      schema: {
        summary: 'Compare a run with an earlier one',
        tags,
        params: idParams,
        querystring: changesQuery,
        response: { 200: pipelineChanges },
      },
    },
    ({ user, params, query }) => changesOf(services, user.workspaceId, params.id, query.against),
  );

  api.post(
    '/api/pipelines/batch',
    { schema: { summary: 'Start a run for many taxpayers', tags, body: startBatchRequest, response: { 200: batch } } },
    ({ user, body }) => startBatch(services, user, body.riskSubjectIds),
  );

  api.get(
    '/api/pipelines/batch/:id',
    { schema: { summary: "Get a batch's progress", tags, params: idParams, response: { 200: batch } } },
    ({ user, params }) => findBatch(services, user.workspaceId, params.id),
  );
}
