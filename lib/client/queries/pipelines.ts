import type { HistoryFilters } from '../../contracts/pipeline.ts';
import { call } from '../api.ts';
import { serverMessage } from '../api-error.ts';
import { followBatch } from '../stores/batch.ts';
import { receiveCreated } from '../stores/pipelines.ts';
import { useAction, useSend } from '../use-action.ts';
import { useResource } from '../use-resource.ts';
import { onThoseLeft } from './subjects.ts';

export const HISTORY_PAGE_SIZE = 5;
export const EVIDENCE_PAGE_SIZE = 20;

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

export const useRefreshStandings = () =>
  useAction((riskSubjectIds?: string[]) => call('refreshOutdated', { body: { riskSubjectIds } }), {
    describeFailure: serverMessage,
  });

export const usePipelineChanges = (id: string, against?: string) =>
  useResource('getRunChanges', { params: { id }, query: { against } }, { saved: !against });

export const useStartPipeline = () =>
  useSend('startRun', { onSuccess: receiveCreated, describeFailure: serverMessage });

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

export const useRuleCatalogue = () => useResource('listRules', {}, { saved: true });
