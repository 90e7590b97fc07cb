import { useMutation } from '@tanstack/react-query';
import { formatPeriod, isYear, type Period } from '../../domain/period.ts';
import { formatCount } from '../../domain/pesos.ts';
import type { Rut } from '../../domain/rut.ts';
import type { ScreenRows } from '../../domain/screen-rows.ts';
import { call } from '../api.ts';
import { failureMessage } from '../api-error.ts';
import type { ExtensionHost } from '../host.ts';
import { toast } from '../stores/toasts.ts';
import { useAction, useSend } from '../use-action.ts';
import { useResource } from '../use-resource.ts';
import { EVIDENCE_PAGE_SIZE } from './pipelines.ts';

export interface DraftAddress {
  subjectId: string;
  /** A month's F29, or a year's estimate. */
  period: Period;
}

/** A month's routes take `period`, and a year's `year`. */
const paramsOf = ({ subjectId, period }: DraftAddress) => ({ id: subjectId, period, year: Number(period) });

export const useDraft = (address: DraftAddress) => useResource('getDraft', { params: paramsOf(address) });

/** `key` is a line's code or a remark's key. */
export function useDraftEvidence(address: DraftAddress, key: string, page: number) {
  const input = { params: { ...paramsOf(address), key }, query: { page, limit: EVIDENCE_PAGE_SIZE } };
  return useResource(isYear(address.period) ? 'listEstimateEvidence' : 'listDraftEvidence', input, {
    keepPrevious: true,
  });
}

export const useTypeCodes = (address: DraftAddress) =>
  useSend(isYear(address.period) ? 'typeIntoEstimate' : 'typeIntoDraft', {
    params: paramsOf(address),
    describeFailure: null,
  });

export const useMarkIdle = (period: Period, onDone?: () => void) =>
  useAction((body: { riskSubjectIds: string[]; idle: boolean }) => call('markIdle', { body: { ...body, period } }), {
    onSuccess({ changed, withDocuments }, { idle }) {
      const [shown, more] = [withDocuments.slice(0, 3).join(', '), withDocuments.length - 3];
      if (idle && changed > 0)
        toast.success(`${formatCount(changed, 'cliente')} sin movimiento en ${formatPeriod(period)}.`);
      if (shown) toast.error(`Con documentos en el mes, y sin marcar: ${shown}${more > 0 ? ` y ${more} más` : ''}.`);
      onDone?.();
    },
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
