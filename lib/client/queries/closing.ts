import type { ClientMessage, ClosingBoard, ClosingClient, ClosingSelection } from '../../contracts/closing.ts';
import type { TickedStep } from '../../domain/closing-steps.ts';
import type { Period } from '../../domain/period.ts';
import { api, withQuery } from '../api.ts';
import { refreshData } from '../query-client.ts';
import { useAction } from '../use-action.ts';
import { useResource } from '../use-resource.ts';
import { useExport } from './exports.ts';
import { SUBJECTS } from './subjects.ts';

const monthPath = (subjectId: string, period: Period) => `${SUBJECTS}/${subjectId}/closing/${period}`;

export const useClosing = (query: { period: string | null; sample: string | null }) =>
  useResource<ClosingBoard>(withQuery('/api/closing', query), { saved: true });

export const useDraftMany = (options?: Parameters<typeof useAction<ClosingSelection>>[1]) =>
  useAction((selection: ClosingSelection) => api.post('/api/closing/drafts', selection), options);

/** A refusal means that the month has moved on, so it is read again then too. */
export const useTick = ({ riskSubjectId, toPay }: ClosingClient, period: Period) =>
  useAction(({ step, on }: { step: TickedStep; on: boolean }) => {
    const path = `${monthPath(riskSubjectId, period)}/${step}`;
    return (on ? api.put(path, { toPay }) : api.delete(path)).catch((error: unknown) => {
      void refreshData();
      throw error;
    });
  });

export const useMonthMessage = (subjectId: string, period: Period) =>
  useResource<ClientMessage>(`${monthPath(subjectId, period)}/message`);

export const useExportClosing = () =>
  useExport((selection: ClosingSelection) => api.file('/api/closing/export', selection));
