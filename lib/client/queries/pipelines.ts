import type { FollowUpChange } from '../../contracts/follow-up.ts';
import type { HistoryFilters } from '../../contracts/pipeline.ts';
import type { Area } from '../../domain/finding-labels.ts';
import { call } from '../api.ts';
import { serverMessage } from '../api-error.ts';
import type { BodyOf } from '../request.ts';
import { followBatch } from '../stores/batch.ts';
import { receiveCreated } from '../stores/pipelines.ts';
import { useAction } from '../use-action.ts';
import { useResource } from '../use-resource.ts';
import { onThoseLeft } from './subjects.ts';

export const HISTORY_PAGE_SIZE = 5;
export const FINDINGS_PAGE_SIZE = 20;
export const EVIDENCE_PAGE_SIZE = 20;

const PAGES = { immutable: true, keepPrevious: true };

/** A page of runs, of one taxpayer or of all, without their assessments. */
export const usePipelineList = (
  page: number,
  limit: number,
  id?: string,
  filters: HistoryFilters & { whatIf?: boolean } = {},
) =>
  useResource(
    id ? 'listSubjectRuns' : 'listRuns',
    { params: { id: id ?? '' }, query: { page, limit, brief: true, ...filters } },
    {
      saved: page === 1 && !filters.searchString,
      keepPrevious: true,
    },
  );

/** A run that ended with an assessment, which never changes. */
export const useFinishedPipeline = (id: string | undefined, { keepPrevious = false } = {}) =>
  useResource('getRun', id ? { params: { id }, query: { abridged: true } } : null, {
    saved: true,
    immutable: true,
    keepPrevious,
  });

export const useRunCurrency = (id: string | undefined) => useResource('getRunCurrency', id ? { params: { id } } : null);

export const useRefreshStandings = () =>
  useAction((riskSubjectIds?: string[]) => call('refreshOutdated', { body: { riskSubjectIds } }), {
    describeFailure: serverMessage,
  });

export const usePipelineChanges = (id: string, against?: string) =>
  useResource('getRunChanges', { params: { id }, query: { against } }, { saved: !against });

export const useFindingsPage = (id: string, area: Area, page: number) =>
  useResource('listFindings', { params: { id }, query: { area, page, limit: FINDINGS_PAGE_SIZE } }, PAGES);

/** Those that an abridged run may have left out. Null asks for none. */
export const useNamedFindings = (id: string, idsOrKeys: string[] | null) =>
  useResource('lookUpFindings', idsOrKeys && { params: { id }, body: { idsOrKeys } }, { immutable: true });

export const useEvidencePage = (id: string | undefined, findingId: string, page: number) =>
  useResource(
    'listEvidence',
    id ? { params: { id, findingId }, query: { page, limit: EVIDENCE_PAGE_SIZE } } : null,
    PAGES,
  );

export const useStartPipeline = () =>
  useAction((body: BodyOf<'startRun'>) => call('startRun', { body }), {
    onSuccess: receiveCreated,
    describeFailure: serverMessage,
  });

const startBatch = (riskSubjectIds?: string[]) => call('startBatch', { body: { riskSubjectIds } });

/** With no ids, the whole portfolio. */
export const useStartBatch = (onStarted?: () => void) =>
  useAction((ids: string[] | undefined) => onThoseLeft(ids, startBatch), {
    onSuccess({ id }) {
      followBatch(id);
      onStarted?.();
    },
    describeFailure: serverMessage,
  });

/** The form shows a failure. */
export const useExplain = (id: string, findingId: string) =>
  useAction((body: BodyOf<'explain'>) => call('explain', { params: { id, findingId }, body }), {
    describeFailure: null,
  });

export const useRuleCatalogue = () => useResource('listRules', {}, { saved: true });

export const useChangeFollowUp = (id: string, key: string) =>
  useAction((change: Omit<FollowUpChange, 'key'>) =>
    call('changeFollowUp', { params: { id }, body: { key, ...change } }),
  );
