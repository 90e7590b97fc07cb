import type { ClosingClient, ClosingSelection } from '../../contracts/closing.ts';
import type { TickedStep } from '../../domain/closing-steps.ts';
import type { Period } from '../../domain/period.ts';
import { call } from '../api.ts';
import type { QueryOf } from '../request.ts';
import { useAction } from '../use-action.ts';
import { useResource } from '../use-resource.ts';
import { useExport } from './exports.ts';

export const useClosing = (query: QueryOf<'getClosing'>) => useResource('getClosing', { query }, { saved: true });

export const useTick = ({ riskSubjectId: id, toPay }: ClosingClient, period: Period) =>
  useAction(({ step, on }: { step: TickedStep; on: boolean }) => {
    const params = { id, period, step };
    return on ? call('tickStep', { params, body: { toPay } }) : call('untickStep', { params });
  });

export const useMonthMessage = (id: string, period: Period) =>
  useResource('getMonthMessage', { params: { id, period } });

export const useExportClosing = () => useExport((body: ClosingSelection) => call('exportClosing', { body }));
