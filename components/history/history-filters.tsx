import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import type { HistoryView } from './use-history-view';

export function HistoryFilters({ filters, filtered, narrow }: HistoryView) {
  // The address follows a moment later, which would drop keys typed meanwhile.
  const [typed, setTyped] = useState({
    buscar: filters.searchString ?? '',
    desde: filters.startDate ?? '',
    hasta: filters.endDate ?? '',
  });
  function change(changes: Partial<typeof typed>) {
    setTyped({ ...typed, ...changes });
    narrow({ ...typed, ...changes });
  }
  const reversed = filters.startDate && filters.endDate && filters.startDate > filters.endDate;
  return (
    <search className="grid grid-cols-2 items-start gap-2 sm:grid-cols-[minmax(0,24rem)_10rem_10rem_auto] sm:justify-start">
      <Field label="Buscar" className="max-sm:col-span-2">
        {(control) => (
          <Input
            {...control}
            type="search"
            maxLength={200}
            placeholder="Cliente, RUT o archivo"
            value={typed.buscar}
            onChange={({ target }) => change({ buscar: target.value })}
          />
        )}
      </Field>
      <Field label="Desde">
        {(control) => (
          <Input
            {...control}
            type="date"
            value={typed.desde}
            onChange={({ target }) => change({ desde: target.value })}
          />
        )}
      </Field>
      <Field label="Hasta" error={reversed ? 'Es anterior a «Desde».' : null}>
        {(control) => (
          <Input
            {...control}
            type="date"
            value={typed.hasta}
            onChange={({ target }) => change({ hasta: target.value })}
          />
        )}
      </Field>
      {filtered && (
        <Button variant="ghost" className="sm:mt-6" onClick={() => change({ buscar: '', desde: '', hasta: '' })}>
          Quitar filtros
        </Button>
      )}
    </search>
  );
}
