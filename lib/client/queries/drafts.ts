import { useMutation } from '@tanstack/react-query';
import type { PlanQuery } from '../../contracts/correction-plan.ts';
import type { TypeRequest } from '../../contracts/draft.ts';
import type { Period } from '../../domain/period.ts';
import type { Rut } from '../../domain/rut.ts';
import type { ScreenRows } from '../../domain/screen-rows.ts';
import { call } from '../api.ts';
import { failureMessage } from '../api-error.ts';
import type { ExtensionHost } from '../host.ts';
import { useAction } from '../use-action.ts';
import { useResource } from '../use-resource.ts';
import { useExport } from './exports.ts';
import { EVIDENCE_PAGE_SIZE } from './pipelines.ts';

export interface DraftAddress {
  subjectId: string;
  period: Period;
}

const paramsOf = ({ subjectId, period }: DraftAddress) => ({ id: subjectId, period });

export const useDraft = (address: DraftAddress) => useResource('getDraft', { params: paramsOf(address) });

/** `key` is a line's code or a remark's key. */
export const useDraftEvidence = (address: DraftAddress, key: string, page: number) =>
  useResource(
    'listDraftEvidence',
    { params: { ...paramsOf(address), key }, query: { page, limit: EVIDENCE_PAGE_SIZE } },
    { keepPrevious: true },
  );

export const useTypeCodes = (address: DraftAddress) =>
  useAction((set: TypeRequest['set']) => call('typeIntoDraft', { params: paramsOf(address), body: { set } }), {
    describeFailure: null,
  });

function reviewBody(intended: string | ScreenRows | File) {
  if (Array.isArray(intended)) return { screen: intended };
  if (typeof intended === 'string') return { text: intended };
  const form = new FormData();
  form.append('file', intended);
  return form;
}

export const useReviewDraft = (address: DraftAddress) =>
  useMutation({
    mutationFn: (intended: string | ScreenRows | File) =>
      call('reviewDraft', { params: paramsOf(address), body: reviewBody(intended) }),
  });

export const useExportDraft = (address: DraftAddress) =>
  useExport((format: 'pdf' | 'xlsx') => call('exportDraft', { params: { ...paramsOf(address), format } }));

export const useCorrectionPlan = (id: string, query: PlanQuery) =>
  useResource('getCorrectionPlan', { params: { id }, query }, { keepPrevious: true });

export const useExportPlan = (id: string, query: PlanQuery) =>
  useExport((format: 'pdf' | 'xlsx') => call('exportCorrectionPlan', { params: { id, format }, query }));

export const useProposal = (id: string, period: Period) => useResource('getProposal', { params: { id, period } });

/** Through the analyst's session where it is given the extension, and else with the clave. Its error is worded for them. */
export const useFetchProposal = ({ id, rut }: { id: string; rut: Rut }, period: Period) =>
  useAction<ExtensionHost | null>(
    (extension) =>
      extension
        ? extension.syncFromSession({ id, rut, proposalOf: period }, () => {}, new AbortController().signal)
        : call('fetchProposal', { params: { id, period } }).catch((error) =>
            Promise.reject(new Error(failureMessage(error))),
          ),
    { describeFailure: null },
  );
