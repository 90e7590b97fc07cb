import { useMutation } from '@tanstack/react-query';
import type { Draft, DraftReview, TypeRequest } from '../../contracts/draft.ts';
import type { EvidencePage } from '../../contracts/finding.ts';
import type { Period } from '../../domain/period.ts';
import { api, withQuery } from '../api.ts';
import { useAction } from '../use-action.ts';
import { useResource } from '../use-resource.ts';
import { useExport } from './exports.ts';
import { EVIDENCE_PAGE_SIZE } from './pipelines.ts';
import { SUBJECTS } from './subjects.ts';

export interface DraftAddress {
  subjectId: string;
  period: Period;
}

const pathOf = ({ subjectId, period }: DraftAddress) => `${SUBJECTS}/${subjectId}/drafts/${period}`;

export const useDraft = (address: DraftAddress) => useResource<Draft>(pathOf(address));

/** `key` is a line's code or a remark's key. */
export const useDraftEvidence = (address: DraftAddress, key: string, page: number) =>
  useResource<EvidencePage>(
    withQuery(`${pathOf(address)}/evidence/${encodeURIComponent(key)}`, { page, limit: EVIDENCE_PAGE_SIZE }),
    { keepPrevious: true },
  );

export const useTypeCodes = (address: DraftAddress) =>
  useAction((set: TypeRequest['set']) => api.put<Draft>(pathOf(address), { set }), { describeFailure: null });

function reviewBody(intended: string | File): object {
  if (typeof intended === 'string') return { text: intended };
  const form = new FormData();
  form.append('file', intended);
  return form;
}

export const useReviewDraft = (address: DraftAddress) =>
  useMutation({
    mutationFn: (intended: string | File) => api.post<DraftReview>(`${pathOf(address)}/review`, reviewBody(intended)),
  });

export const useExportDraft = (address: DraftAddress) =>
  useExport((format: 'pdf' | 'xlsx') => api.file(`${pathOf(address)}/export/${format}`));
