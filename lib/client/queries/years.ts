import { call } from '../api.ts';
import { useResource } from '../use-resource.ts';
import { useExport } from './exports.ts';

export const useYears = (id: string) => useResource('listYears', { params: { id } });

export const useYearSheet = (id: string, year: number) => useResource('getYear', { params: { id, year } });

export const useExportYear = (id: string) => useExport((year: number) => call('exportYear', { params: { id, year } }));
