import type { CorrectionPlan, PlanQuery } from '../../contracts/correction-plan.ts';
import { api, withQuery } from '../api.ts';
import { useResource } from '../use-resource.ts';
import { useExport } from './exports.ts';
import { SUBJECTS } from './subjects.ts';

const pathOf = (subjectId: string) => `${SUBJECTS}/${subjectId}/correction-plan`;

export const useCorrectionPlan = (subjectId: string, query: PlanQuery) =>
  useResource<CorrectionPlan>(withQuery(pathOf(subjectId), query), { keepPrevious: true });

export const useExportPlan = (subjectId: string, query: PlanQuery) =>
  useExport((format: 'pdf' | 'xlsx') => api.file(withQuery(`${pathOf(subjectId)}/export/${format}`, query)));
