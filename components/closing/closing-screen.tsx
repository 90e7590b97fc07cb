import { faCalendarCheck } from '@fortawesome/free-solid-svg-icons';
import { EmptyState } from '@/components/common/empty-state';
import { Loaded } from '@/components/common/loaded';
import { LoadSamplesButton } from '@/components/samples/load-samples-button';
import { SampleNotice } from '@/components/samples/sample-notice';
import { Card } from '@/components/ui/card';
import { NativeSelect, NativeSelectOptions } from '@/components/ui/input';
import { ToggleGroup } from '@/components/ui/toggle-group';
import { useClosing } from '@/lib/client/queries/closing';
import type { ClosingBoard } from '@/lib/contracts/closing';
import { periodOf } from '@/lib/domain/calendar-date';
import { isFiled } from '@/lib/domain/closing-steps';
import { addMonths, formatPeriod, isPeriod, periodRange } from '@/lib/domain/period';
import { formatInteger } from '@/lib/domain/pesos';
import { useParam } from './board';
import { MonthBoard } from './month-board';

const MONTHS_OFFERED = 36;

function monthsUpTo({ today, period }: ClosingBoard): Record<string, string> {
  const last = addMonths(periodOf(today), -1);
  const months = [...periodRange(addMonths(last, 1 - MONTHS_OFFERED), last), period].sort().reverse();
  return Object.fromEntries(months.map((month) => [month, formatPeriod(month)]));
}

export default function ClosingScreen() {
  const [month, setMonth] = useParam('mes');
  const [sample, setSample] = useParam('ejemplo');
  const closing = useClosing({ period: month && isPeriod(month) ? month : null, sample: sample && 'true' });
  const board = closing.data;
  const due = board?.clients.filter(({ step }) => step !== 'not-required') ?? [];
  const filed = due.filter(({ step }) => isFiled(step)).length;
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <title>Cierre · Sereno</title>
        <div className="flex-1 items-baseline gap-3 sm:flex">
          <h1 className="text-lg leading-tight font-semibold tracking-tight sm:text-2xl">Cierre</h1>
          {due.length > 0 && (
            <p className="caption sm:text-[13px]">{`${formatInteger(filed)} de ${formatInteger(due.length)} presentados`}</p>
          )}
        </div>
        {board && (
          <NativeSelect
            aria-label="Mes"
            value={board.period}
            onChange={({ target }) => setMonth(target.value)}
            className="w-auto"
          >
            <NativeSelectOptions labels={monthsUpTo(board)} />
          </NativeSelect>
        )}
        {board?.hasBoth && (
          <ToggleGroup
            label="Cartera"
            hideLabel
            options={{ real: 'Clientes reales', sample: 'Ejemplo' }}
            pressed={[board.sample ? 'sample' : 'real']}
            onPress={(choice) => setSample(choice === 'sample' ? '1' : undefined)}
          />
        )}
      </div>
      {board?.sample && <SampleNotice>Cartera de ejemplo: todo aquí es inventado.</SampleNotice>}
      <Loaded resource={closing} what="el cierre">
        {(loaded) =>
          loaded.clients.length > 0 ? (
            <MonthBoard key={`${loaded.period} ${loaded.sample}`} board={loaded} />
          ) : (
            <Card>
              <EmptyState icon={faCalendarCheck} title="No hay clientes en este mes" action={<LoadSamplesButton />}>
                Aquí verás en qué va el F29 de cada cliente, desde sus registros hasta el pago.
              </EmptyState>
            </Card>
          )
        }
      </Loaded>
    </>
  );
}
