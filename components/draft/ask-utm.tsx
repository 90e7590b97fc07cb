import { useState } from 'react';
import { Form } from '@/components/common/form';
import { IndicatorsSwitch } from '@/components/settings/indicators-switch';
import { Button } from '@/components/ui/button';
import { NumberField } from '@/components/ui/field';
import { ApiError, failureMessage } from '@/lib/client/api-error';
import { today } from '@/lib/client/server-clock';
import { readTypedNumber } from '@/lib/client/typed-number';
import { useSend } from '@/lib/client/use-action';
import { useResource } from '@/lib/client/use-resource';
import { formatDate } from '@/lib/domain/calendar-date';
import { formatPeriod, type Period } from '@/lib/domain/period';
import { formatPesos } from '@/lib/domain/pesos';

/** Any member gives it, once for the firm. */
export function AskUtm({ month }: { month: Period }) {
  const adding = useSend('addUtm', {
    params: { period: month },
    done: 'UTM guardada para toda la cartera.',
    describeFailure: null,
  });
  const [text, setText] = useState('');
  const table = useResource('listParameters', {}).data?.tables.find((each) => each.table === 'utm');
  const isDoubted = adding.error instanceof ApiError && adding.error.body.code === 'needs-confirmation';
  const hint = table?.next && (
    <>
      {table.nextKey === month && table.next.publishedBy > today()
        ? `Hacia el ${formatDate(table.next.publishedBy)} la publica`
        : 'La publica'}{' '}
      <a href={table.next.url} target="_blank" rel="noreferrer" className="link">
        {table.next.publisher}
      </a>
      . La de {formatPeriod(table.lastKey)} es {formatPesos(table.lastValue)}. Se escribe una vez, para toda la cartera.
    </>
  );
  return (
    <div className="grid grid-cols-1 gap-3 pt-2 sm:grid-cols-2 sm:gap-x-6">
      <Form onSubmit={() => adding.mutate({ value: readTypedNumber(text) ?? 0, replace: isDoubted })}>
        <NumberField
          label={`UTM de ${formatPeriod(month)}`}
          hint={hint}
          error={adding.error && failureMessage(adding.error)}
          inputMode="numeric"
          value={text}
          onChange={({ target }) => {
            setText(target.value);
            adding.reset();
          }}
        >
          <Button type="submit" size="sm" variant="secondary" busy={adding.isPending}>
            {isDoubted ? 'Guardarla igual' : 'Guardar la UTM'}
          </Button>
        </NumberField>
      </Form>
      <IndicatorsSwitch />
    </div>
  );
}
