import type { YearList, YearSheet } from '../../contracts/year.ts';
import { api } from '../api.ts';
import { useResource } from '../use-resource.ts';
import { useExport } from './exports.ts';
import { SUBJECTS } from './subjects.ts';

export const useYears = (subjectId: string) => useResource<YearList>(`${SUBJECTS}/${subjectId}/years`);

export const useYearSheet = (subjectId: string, year: number) =>
  useResource<YearSheet>(`${SUBJECTS}/${subjectId}/years/${year}`);

export const useExportYear = (subjectId: string) =>
  useExport((year: number) => api.file(`${SUBJECTS}/${subjectId}/years/${year}/xlsx`));
