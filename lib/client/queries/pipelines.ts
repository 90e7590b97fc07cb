import type { EvidencePage, ExplanationList, FindingsPage, RuleCatalogue } from '../../contracts/finding.ts';
import type {
  Batch,
  HistoryFilters,
  Pipeline,
  PipelineChanges,
  PipelineList,
  RunCurrency,
} from '../../contracts/pipeline.ts';
import type { Chart, ChartRequest, Trends } from '../../contracts/trends.ts';
import type { Area } from '../../domain/finding-labels.ts';
import { isRunning } from '../../domain/pipeline-status.ts';
import { api, withQuery } from '../api.ts';
import { serverMessage } from '../api-error.ts';
import { refreshStandings } from '../reevaluate.ts';
import { followBatch } from '../stores/batch.ts';
import { receiveCreated } from '../stores/pipelines.ts';
import { useAction } from '../use-action.ts';
import { useResource } from '../use-resource.ts';
import { onThoseLeft, SUBJECTS } from './subjects.ts';

const PIPELINES = '/api/pipelines';

export const HISTORY_PAGE_SIZE = 5;
export const FINDINGS_PAGE_SIZE = 20;
export const EVIDENCE_PAGE_SIZE = 20;

/** A page of runs, of one taxpayer or of all, without their assessments. */
export const usePipelineList = (
  page: number,
  limit: number,
  subjectId?: string,
  filters: HistoryFilters & { whatIf?: boolean } = {},
) =>
  useResource<PipelineList>(
    withQuery(subjectId ? `${SUBJECTS}/${subjectId}/pipelines` : PIPELINES, { page, limit, brief: true, ...filters }),
    {
      saved: page === 1 && !filters.searchString,
      keepPrevious: true,
      pollWhile: ({ data }) => data.some(({ status }) => isRunning(status)),
    },
  );

/** A run that ended with an assessment, which never changes. */
export const useFinishedPipeline = (id: string | undefined, { keepPrevious = false } = {}) =>
  useResource<Pipeline>(id ? `${PIPELINES}/${id}?abridged=true` : null, { saved: true, immutable: true, keepPrevious });

export const useRunCurrency = (id: string | undefined) =>
  useResource<RunCurrency>(id ? `${PIPELINES}/${id}/currency` : null);

export const useRefreshStandings = () => useAction(refreshStandings, { describeFailure: serverMessage });

export const usePipelineChanges = (id: string, against?: string) =>
  useResource<PipelineChanges>(withQuery(`${PIPELINES}/${id}/changes`, { against }), { saved: !against });

export const useFindingsPage = (pipelineId: string, area: Area, page: number) =>
  useResource<FindingsPage>(
    withQuery(`${PIPELINES}/${pipelineId}/findings`, { area, page, limit: FINDINGS_PAGE_SIZE }),
    {
      immutable: true,
      keepPrevious: true,
    },
  );

/** Those that an abridged run may have left out. Null asks for none. */
export const useNamedFindings = (pipelineId: string, idsOrKeys: string[] | null) =>
  useResource<FindingsPage>(idsOrKeys && `${PIPELINES}/${pipelineId}/findings`, {
    body: { idsOrKeys },
    immutable: true,
  });

export const useEvidencePage = (pipelineId: string | undefined, findingId: string, page: number) =>
  useResource<EvidencePage>(
    pipelineId
      ? withQuery(`${PIPELINES}/${pipelineId}/findings/${encodeURIComponent(findingId)}/evidence`, {
          page,
          limit: EVIDENCE_PAGE_SIZE,
        })
      : null,
    { immutable: true, keepPrevious: true },
  );

export const useStartPipeline = () =>
  useAction(
    (request: { riskSubjectId: string; asOf?: string; whatIf?: boolean }) => api.post<Pipeline>(PIPELINES, request),
    {
      onSuccess: receiveCreated,
      describeFailure: serverMessage,
    },
  );

const startBatch = (riskSubjectIds?: string[]) => api.post<Batch>(`${PIPELINES}/batch`, { riskSubjectIds });

/** With no ids, the whole portfolio. */
export const useStartBatch = (onStarted?: () => void) =>
  useAction((ids: string[] | undefined) => onThoseLeft(ids, startBatch), {
    onSuccess({ id }) {
      followBatch(id);
      onStarted?.();
    },
    describeFailure: serverMessage,
  });

export const useBatch = (id: string) =>
  useResource<Batch>(`${PIPELINES}/batch/${id}`, { pollWhile: ({ finished, total }) => finished < total });

export const useExplanations = (subjectId: string) =>
  useResource<ExplanationList>(`${SUBJECTS}/${subjectId}/explanations`, { saved: true });

/** A null note withdraws the explanation. */
export function useExplain(subjectId: string, findingId: string) {
  const path = `${SUBJECTS}/${subjectId}/explanations/${encodeURIComponent(findingId)}`;
  return useAction((note: string | null) => (note === null ? api.delete(path) : api.put(path, { note })), {
    reevaluates: () => [subjectId],
  });
}

export const useRuleCatalogue = () => useResource<RuleCatalogue>('/api/query/risks', { saved: true });

export const useTrends = (subjectId: string) => useResource<Trends>(`${SUBJECTS}/${subjectId}/trends`, { saved: true });

export const useTrendChart = (subjectId: string, metric: ChartRequest['metric']) =>
  useResource<Chart>(`${SUBJECTS}/${subjectId}/trends/chart`, { body: { metric }, saved: true });
