import { type ComponentProps, useState } from 'react';
import { useLocation, useNavigationType, useSearchParams } from 'react-router';
import { Button } from '@/components/ui/button';
import { InputField } from '@/components/ui/field';
import { HISTORY_PAGE_SIZE } from '@/lib/client/queries/pipelines';
import { isCalendarDate } from '@/lib/domain/calendar-date';

export const PAGE_SIZES = [HISTORY_PAGE_SIZE, 15, 50];

const OWN_CHANGE = 'history-view';

type Name = 'buscar' | 'desde' | 'hasta' | 'filas' | 'evaluaciones' | 'archivos';

/** What Historial shows lives in the address, so that Back returns to it. */
export function useHistoryView() {
  const [params, setParams] = useSearchParams();
  const dateIn = (name: Name) => [params.get(name) ?? ''].find(isCalendarDate);
  const pageIn = (name: Name) => Number(/^[1-9]\d{0,5}$/.exec(params.get(name) ?? '')?.[0] ?? 1);
  const filters = {
    searchString: params.get('buscar')?.trim().slice(0, 200),
    startDate: dateIn('desde'),
    endDate: dateIn('hasta'),
  };

  function change(changes: Partial<Record<Name, string | number>>) {
    const all = Object.entries({ ...Object.fromEntries(params), ...changes }).filter(([, value]) => value);
    setParams(
      all.map(([name, value]): [string, string] => [name, String(value)]),
      { replace: true, state: OWN_CHANGE },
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

export function HistoryFilters({ filters, filtered, narrow }: HistoryView) {
  const addressed = {
    buscar: filters.searchString ?? '',
    desde: filters.startDate ?? '',
    hasta: filters.endDate ?? '',
  };
  // The address follows a moment later, which would drop keys typed meanwhile. Any other change of it wins.
  const [typed, setTyped] = useState(addressed);
  const { key, state } = useLocation();
  const isBack = useNavigationType() === 'POP';
  const [seenKey, setSeenKey] = useState(key);
  if (key !== seenKey) {
    setSeenKey(key);
    if (isBack || state !== OWN_CHANGE) setTyped(addressed);
  }
  function change(changes: Partial<typeof typed>) {
    setTyped({ ...typed, ...changes });
    narrow({ ...typed, ...changes });
  }
  const bound = (name: keyof typeof typed): ComponentProps<'input'> => ({
    value: typed[name],
    onChange: ({ target }) => change({ [name]: target.value }),
  });
  const reversed = filters.startDate && filters.endDate && filters.startDate > filters.endDate;
  return (
    <search className="grid grid-cols-2 items-start gap-2 sm:grid-cols-[minmax(0,24rem)_10rem_10rem_auto] sm:justify-start">
      <InputField
        label="Buscar"
        className="max-sm:col-span-2"
        type="search"
        maxLength={200}
        placeholder="Cliente, RUT o archivo"
        {...bound('buscar')}
      />
      <InputField label="Desde" type="date" {...bound('desde')} />
      <InputField label="Hasta" error={reversed ? 'Es anterior a «Desde».' : null} type="date" {...bound('hasta')} />
      {filtered && (
        <Button variant="ghost" className="sm:mt-6" onClick={() => change({ buscar: '', desde: '', hasta: '' })}>
          Quitar filtros
        </Button>
      )}
    </search>
  );
}
