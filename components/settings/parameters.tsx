import { faTrashCan } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { ConfirmDialog } from '@/components/common/confirm-dialog';
import { Form, Submit } from '@/components/common/form';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Collapsible } from '@/components/ui/collapsible';
import { InputField } from '@/components/ui/field';
import { call, ignoreIfGone } from '@/lib/client/api';
import { ApiError } from '@/lib/client/api-error';
import { today } from '@/lib/client/server-clock';
import { useIsAdmin } from '@/lib/client/stores/session';
import { formatExactly, readTypedNumber } from '@/lib/client/typed-number';
import { useSend } from '@/lib/client/use-action';
import { useResource } from '@/lib/client/use-resource';
import type { ParameterList, ParameterTable } from '@/lib/contracts/parameters';
import { formatDate } from '@/lib/domain/calendar-date';
import { formatPeriod, isPeriod } from '@/lib/domain/period';
import { formatInstant } from '@/lib/domain/santiago-time';

type Table = ParameterList['tables'][number];

/** A holiday is a date alone. */
const VALUE_LABELS: Record<ParameterTable, string | null> = {
  utm: 'Valor en pesos',
  uf: 'Valor a fin de mes',
  ipc: 'Índice (2023 = 100)',
  interest: 'Tasa anual, en %',
  'vat-rate': 'Tasa, en %',
  holidays: null,
};

const describeValue = (key: string, value: number) =>
  isPeriod(key) ? `${formatExactly(value)}, de ${formatPeriod(key)}` : formatDate(key);

function AddValue({ table, nextKey }: Table) {
  const add = useSend('addParameter', {
    done: 'Valor agregado. La cartera se recalcula con él.',
    describeFailure: null,
  });
  const [text, setText] = useState('');
  const [submitted, setSubmitted] = useState(false);
  const valueLabel = VALUE_LABELS[table];
  const value = valueLabel ? readTypedNumber(text) : 1;
  const isDoubted = add.error instanceof ApiError && add.error.body.code === 'needs-confirmation';
  return (
    <Form
      className="grid-cols-2 gap-3 pt-1"
      onSubmit={(field) => {
        setSubmitted(true);
        if (value !== null) add.mutate({ table, key: field('key'), value, source: field('source') });
      }}
    >
      <InputField
        label={valueLabel ? (table === 'interest' ? 'Inicio del semestre' : 'Mes') : 'Fecha'}
        className="max-sm:col-span-2"
        name="key"
        type={valueLabel ? 'month' : 'date'}
        placeholder="AAAA-MM"
        defaultValue={nextKey ?? ''}
      />
      {valueLabel && (
        <InputField
          label={valueLabel}
          className="max-sm:col-span-2"
          hint={value !== null && `Se leerá como ${formatExactly(value)}`}
          error={submitted && value === null ? 'Escribe un número, con coma para los decimales.' : null}
          inputMode="decimal"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      )}
      <InputField label="Fuente" className="col-span-2" name="source" maxLength={300} placeholder="Dónde se publicó" />
      {add.isError && isDoubted && (
        <ConfirmDialog
          title={`¿Agregar ${describeValue(add.variables.key, add.variables.value)}?`}
          description={`${add.error.message} Se usará en las cifras de toda la cartera.`}
          action="Agregar de todos modos"
          run={() => add.mutateAsync({ ...add.variables, replace: true })}
          describeFailure={null}
          onClose={add.reset}
        />
      )}
      <Submit of={{ ...add, error: isDoubted ? null : add.error }} variant="outline">
        Agregar
      </Submit>
    </Form>
  );
}

function NextValue({ next, stalled }: Table) {
  if (!next) return null;
  const { label, publishedBy, neededOn, publisher, url, note } = next;
  return (
    <p className="text-[13px]">
      {stalled && <span className="font-medium">La tabla dejó de avanzar. </span>}
      Sigue: <span className="font-medium">{label}</span>, que se necesita desde el {formatDate(neededOn)}.{' '}
      {publishedBy <= today() ? 'Ya debería haberlo publicado' : `Hacia el ${formatDate(publishedBy)} lo publica`}{' '}
      <a href={url} target="_blank" rel="noreferrer" className="link">
        {publisher}
      </a>
      . {note}
    </p>
  );
}

function TableCard({ table }: { table: Table }) {
  const isAdmin = useIsAdmin();

  const [removing, setRemoving] = useState<Table['added'][number] | null>(null);
  return (
    <Section
      title={table.title}
      description={table.source}
      action={
        (table.exhausted || table.stalled) && (
          <Badge variant={table.exhausted ? 'warning' : 'secondary'}>Falta un valor</Badge>
        )
      }
    >
      <p className="text-[13px]">
        Último: <span className="font-medium">{describeValue(table.lastKey, table.lastValue)}</span>
        {table.derived && ', deducido de la UTM'}
      </p>
      <NextValue {...table} />
      {table.added.map((added) => (
        <div key={added.id} className="flex items-center gap-2 rounded-md bg-muted/60 py-1 pr-1 pl-3 text-[13px]">
          <p className="min-w-0 flex-1">
            {describeValue(added.key, added.value)}
            <span className="caption block">
              {added.source} · {added.by}, {formatInstant(added.at)}
            </span>
          </p>
          {isAdmin && (
            <Button
              variant="ghost"
              size="icon-sm"
              icon={faTrashCan}
              aria-label={`Quitar el valor de ${added.key}`}
              onClick={() => setRemoving(added)}
            />
          )}
        </div>
      ))}
      {removing && (
        <ConfirmDialog
          title={`¿Quitar ${describeValue(removing.key, removing.value)}?`}
          description={`Saldrá de la tabla «${table.title}», y las cifras de la cartera que lo usan cambiarán.`}
          action="Quitar"
          run={() => call('removeParameter', { params: { id: removing.id } }).catch(ignoreIfGone)}
          done="Valor quitado."
          onClose={() => setRemoving(null)}
        />
      )}
      {isAdmin ? (
        <Collapsible summary="Agregar un valor" defaultOpen={table.exhausted} className="-my-1">
          <AddValue key={table.added.length} {...table} />
        </Collapsible>
      ) : (
        table.exhausted && <p className="caption">Pide a quien administra Sereno que lo agregue.</p>
      )}
    </Section>
  );
}

export function Parameters() {
  return (
    <Loaded resource={useResource('listParameters', {})} what="los parámetros">
      {({ tables }) => tables.map((table) => <TableCard key={table.table} table={table} />)}
    </Loaded>
  );
}
