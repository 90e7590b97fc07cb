import { useMutation } from '@tanstack/react-query';
import type { TypeRequest } from '../../contracts/draft.ts';
import type { Period } from '../../domain/period.ts';
import { call } from '../api.ts';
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

function reviewBody(intended: string | File) {
  if (typeof intended === 'string') return { text: intended };
  const form = new FormData();
  form.append('file', intended);
  return form;
}

export const useReviewDraft = (address: DraftAddress) =>
  useMutation({
    mutationFn: (intended: string | File) =>
      call('reviewDraft', { params: paramsOf(address), body: reviewBody(intended) }),
  });

export const useExportDraft = (address: DraftAddress) =>
  useExport((format: 'pdf' | 'xlsx') => call('exportDraft', { params: { ...paramsOf(address), format } }));
