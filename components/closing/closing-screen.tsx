import { faCalendarCheck } from '@fortawesome/free-solid-svg-icons';
import { EmptyCard } from '@/components/common/empty-state';
import { Loaded } from '@/components/common/loaded';
import { LoadSamplesButton, SampleBanner } from '@/components/samples/samples';
import { NativeSelect } from '@/components/ui/input';
import { ToggleGroup } from '@/components/ui/toggle-group';
import { useResource } from '@/lib/client/use-resource';
import { type CalendarDate, periodOf } from '@/lib/domain/calendar-date';
import { addMonths, formatPeriod, isPeriod, isYear, type Period, periodRange } from '@/lib/domain/period';
import { formatInteger } from '@/lib/domain/pesos';
import { yearAtHand } from '@/lib/domain/yearly-returns';
import { useParam } from './board';
import { MonthBoard } from './month-board';
import { YearBoard } from './year-board';

const MONTHS_OFFERED = 36;

const YEARS_OFFERED = 3;

function PeriodSelect({
  today,
  shown,
  onChoose,
}: {
  today: CalendarDate;
  shown: Period;
  onChoose(period: Period): void;
}) {
  const last = addMonths(periodOf(today), -1);
  const months = periodRange(addMonths(last, 1 - MONTHS_OFFERED), last);
  const years = Array.from({ length: YEARS_OFFERED }, (_, back) => String(yearAtHand(today) - back));
  const newestFirst = (periods: Period[]) =>
    [...new Set([...periods, ...(isYear(shown) === isYear(periods[0] ?? '') ? [shown] : [])])].sort().reverse();
  return (
    <NativeSelect aria-label="Mes" value={shown} onChange={({ target }) => onChoose(target.value)} className="w-auto">
      {[...newestFirst(years), ...newestFirst(months)].map((period) => (
        <option key={period} value={period}>
          {isYear(period) ? `Renta ${period}` : formatPeriod(period)}
        </option>
      ))}
    </NativeSelect>
  );
}

export default function ClosingScreen() {
  const [month, setMonth] = useParam('mes');
  const [sample, setSample] = useParam('ejemplo');
  const year = month && isYear(month) ? Number(month) : null;
  const query = { sample: sample && 'true' };
  const period = month && isPeriod(month) ? month : null;
  const closing = useResource('getClosing', year ? null : { query: { ...query, period } }, { saved: true });
  const renta = useResource('getYearBoard', year ? { params: { year }, query } : null);
  const board = year ? renta.data : closing.data;
  const due = (board?.clients ?? []).map(({ step }) => step).filter((step) => step !== 'not-required');
  const filed = due.filter((step) => step === 'filed' || step === 'paid').length;
  const nobody = (
    <EmptyCard
      icon={faCalendarCheck}
      title={`No hay clientes en este ${year ? 'año' : 'mes'}`}
      action={<LoadSamplesButton />}
    >
      Aquí verás en qué va el {year ? 'F22' : 'F29'} de cada cliente, desde sus registros hasta el pago.
    </EmptyCard>
  );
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
          <PeriodSelect
            today={board.today}
            shown={'year' in board ? String(board.year) : board.period}
            onChoose={setMonth}
          />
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
      {board?.sample && <SampleBanner>Cartera de ejemplo: todo aquí es inventado.</SampleBanner>}
      {year ? (
        <Loaded resource={renta} what="la Renta">
          {(loaded) =>
            loaded.clients.length > 0 ? <YearBoard key={`${year} ${loaded.sample}`} board={loaded} /> : nobody
          }
        </Loaded>
      ) : (
        <Loaded resource={closing} what="el cierre">
          {(loaded) =>
            loaded.clients.length > 0 ? <MonthBoard key={`${loaded.period} ${loaded.sample}`} board={loaded} /> : nobody
          }
        </Loaded>
      )}
    </>
  );
}
