import type { PlanQuery } from '../../contracts/correction-plan.ts';
import { call } from '../api.ts';
import { useResource } from '../use-resource.ts';
import { useExport } from './exports.ts';

export const useCorrectionPlan = (id: string, query: PlanQuery) =>
  useResource('getCorrectionPlan', { params: { id }, query }, { keepPrevious: true });

export const useExportPlan = (id: string, query: PlanQuery) =>
  useExport((format: 'pdf' | 'xlsx') => call('exportCorrectionPlan', { params: { id, format }, query }));
