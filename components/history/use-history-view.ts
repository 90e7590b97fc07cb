import { useSearchParams } from 'react-router';
import { HISTORY_PAGE_SIZE } from '@/lib/client/queries/pipelines';
import type { HistoryFilters } from '@/lib/contracts/pipeline';
import { isCalendarDate } from '@/lib/domain/calendar-date';

export const PAGE_SIZES = [HISTORY_PAGE_SIZE, 15, 50];

type Name = 'buscar' | 'desde' | 'hasta' | 'filas' | 'evaluaciones' | 'archivos';

/** What Historial shows lives in the address, so that Back returns to it. */
export function useHistoryView() {
  const [params, setParams] = useSearchParams();
  const dateIn = (name: Name) => [params.get(name) ?? ''].find(isCalendarDate);
  const pageIn = (name: Name) => Number(/^[1-9]\d{0,5}$/.exec(params.get(name) ?? '')?.[0] ?? 1);
  const filters: HistoryFilters = {
    searchString: params.get('buscar')?.trim().slice(0, 200),
    startDate: dateIn('desde'),
    endDate: dateIn('hasta'),
  };

  function change(changes: Partial<Record<Name, string | number>>) {
    const all = Object.entries({ ...Object.fromEntries(params), ...changes }).filter(([, value]) => value);
    setParams(
      all.map(([name, value]): [string, string] => [name, String(value)]),
      { replace: true },
    );
  }

  return {
    filters,
    filtered: Object.values(filters).some(Boolean),
    pageSize: PAGE_SIZES.find((size) => size === Number(params.get('filas'))) ?? HISTORY_PAGE_SIZE,
    runPage: pageIn('evaluaciones'),
    filePage: pageIn('archivos'),
    change,
    /** Both lists start again from their first page. */
    narrow: (changes: Partial<Record<Name, string>>) => change({ ...changes, evaluaciones: '', archivos: '' }),
  };
}

export type HistoryView = ReturnType<typeof useHistoryView>;
