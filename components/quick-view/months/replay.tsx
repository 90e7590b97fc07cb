import { useState } from 'react';
import { FigureRow } from '@/components/common/figures';
import { Pesos } from '@/components/common/pesos';
import { Section } from '@/components/common/section';
import { Badge } from '@/components/ui/badge';
import { Collapsible } from '@/components/ui/collapsible';
import { ToggleGroup } from '@/components/ui/toggle-group';
import type { Assessment, ReplayMonth } from '@/lib/contracts/assessment';
import { ivaExposure, type KnownReplayMonth, knownReplay } from '@/lib/contracts/known-exposure';
import { formatDate } from '@/lib/domain/calendar-date';
import { formatPeriodShort } from '@/lib/domain/period';
import { formatPesos } from '@/lib/domain/pesos';

type Figures = NonNullable<ReplayMonth['figures']>;

const COLUMNS = 'grid grid-cols-[1fr_auto] items-center gap-x-3 md:grid-cols-[14rem_repeat(5,1fr)]';
const WIDE_COLUMNS = {
  debit: 'Débito',
  credit: 'Crédito',
  carriedIn: 'Remanente anterior',
  declaredTax: 'IVA declarado',
} as const;
const WIDE_KEYS = Object.keys(WIDE_COLUMNS) as (keyof typeof WIDE_COLUMNS)[];

function Working({ figures, month: { deadline, debt } }: { figures: Figures; month: KnownReplayMonth }) {
  const { debitGap, creditExcess, declaredCarriedOut } = figures;
  const line = (label: string, value: number | undefined, note?: string | false) => (
    <FigureRow label={label} note={note}>
      <Pesos value={value} unknown="Sin comparar" />
    </FigureRow>
  );
  return (
    <div className="grid gap-x-10 sm:grid-cols-2">
      <dl>
        {line('Débito fiscal', figures.debit, debitGap > 0 && `Incluye ${formatPesos(debitGap)} sin declarar`)}
        {line('− Crédito del mes', figures.credit, creditExcess > 0 && `Sin ${formatPesos(creditExcess)} de exceso`)}
        {line('− Remanente anterior', figures.carriedIn)}
        {line('= Resultado del mes', figures.net)}
        {line('− IVA declarado', figures.declaredTax)}
        {line(
          'Remanente siguiente',
          figures.carriedOut,
          declaredCarriedOut !== null && `Declaró ${formatPesos(declaredCarriedOut)}`,
        )}
      </dl>
      <dl className="max-sm:mt-1 max-sm:border-t max-sm:pt-1">
        {line('Impuesto adeudado', debt?.tax, `Vencimiento: ${formatDate(deadline)}`)}
        {line('+ Reajuste', debt?.indexation)}
        {line('+ Intereses', debt?.interest)}
        {line('+ Multas', debt?.fines)}
        {line('= Total', debt?.total)}
      </dl>
    </div>
  );
}

function Month({ month }: { month: KnownReplayMonth }) {
  const { period, f29, figures, prescribed, note, debt } = month;
  const owes = !prescribed && Boolean(debt?.total);
  const summary = (
    <span className={`${COLUMNS} font-normal`}>
      <span className="flex flex-wrap items-center gap-1.5 font-medium">
        {formatPeriodShort(period)}
        {f29 === 'missing' && <Badge variant="destructive">Sin F29</Badge>}
        {prescribed && <Badge variant="outline">Prescrito</Badge>}
        {figures && figures.debitGap + figures.creditExcess > 0 && <Badge variant="warning">Con diferencia</Badge>}
      </span>
      {WIDE_KEYS.map((key) => (
        <span key={key} className="figure text-right max-md:hidden">
          <span className="sr-only">{WIDE_COLUMNS[key]} </span>
          {figures ? formatPesos(figures[key]) : '—'}
        </span>
      ))}
      <Pesos
        value={debt?.total}
        unknown={figures ? 'Sin comparar' : 'Sin calcular'}
        className={`text-right ${owes ? 'font-semibold text-destructive' : 'text-muted-foreground'}`}
      />
    </span>
  );
  return (
    <Collapsible
      summary={summary}
      className="border-t"
      summaryClassName="px-3 py-2 -outline-offset-2 hover:bg-muted/50 sm:px-4"
    >
      <div className="grid gap-2 bg-muted/40 px-3 py-2 text-[13px] sm:pr-4 sm:pl-8.5">
        {note && <p>{note}</p>}
        {figures && <Working figures={figures} month={month} />}
      </div>
    </Collapsible>
  );
}

export function Replay({ assessment }: { assessment: Assessment }) {
  const [kind, setKind] = useState<keyof Assessment['replay']>('determined');
  const months = knownReplay(assessment, kind);
  return (
    <Section
      title="El IVA, calculado de nuevo"
      description={
        kind === 'determined'
          ? 'Cada mes con sus correcciones y el remanente que de verdad quedaba. Abre uno para ver su aritmética.'
          : 'Con las correcciones contingentes también. La exposición contingente es lo que este cálculo agrega al otro.'
      }
      action={
        ivaExposure(assessment.exposure, 'contingent') > 0 && (
          <ToggleGroup
            label="Correcciones"
            hideLabel
            options={{ determined: 'Determinadas', contingent: 'Con contingentes' }}
            pressed={[kind]}
            onPress={setKind}
          />
        )
      }
      flush
    >
      <div aria-hidden="true" className={`${COLUMNS} caption py-2 pr-3 pl-7.5 font-medium sm:pr-4 sm:pl-8.5`}>
        <span>Mes</span>
        {WIDE_KEYS.map((key) => (
          <span key={key} className="text-right max-md:hidden">
            {WIDE_COLUMNS[key]}
          </span>
        ))}
        <span className="text-right">Deuda con recargos</span>
      </div>
      {months.map((month) => (
        <Month key={month.period} month={month} />
      ))}
      {months.length === 0 && <p className="caption border-t p-3 sm:px-4">No hay meses que calcular.</p>}
    </Section>
  );
}
