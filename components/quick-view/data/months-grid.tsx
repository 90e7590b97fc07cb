import { faCheck, faCircleHalfStroke, faMinus, faXmark } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { Section } from '@/components/common/section';
import { Icon } from '@/components/ui/icon';
import type { Assessment, PeriodCoverage } from '@/lib/contracts/assessment';
import { formatPeriod, MONTH_NAMES, periodYear, toPeriod } from '@/lib/domain/period';
import { coverageOf, describeCoverage } from '@/lib/views/figures';
import { F29_LABELS } from '@/lib/views/replay';

const STATES = {
  reconciled: { label: 'Comparado', icon: faCheck, style: 'bg-success-soft text-success' },
  unfiled: { label: 'F29 no presentado', icon: faXmark, style: 'bg-destructive-soft text-destructive' },
  partial: { label: 'Incompleto', icon: faCircleHalfStroke, style: 'bg-warning-soft text-warning' },
  empty: { label: 'Sin datos', icon: faMinus, style: 'bg-muted text-muted-foreground' },
};

function stateOf({ reconciled, sales, purchases, fees, payroll, f29, notes }: PeriodCoverage) {
  if (f29 === 'missing') return STATES.unfiled;
  if (reconciled) return STATES.reconciled;
  return sales || purchases || fees || payroll || f29 === 'filed' || notes.length > 0 ? STATES.partial : STATES.empty;
}

const bookWords = (whole: boolean) => (whole ? 'completas' : 'faltan o están incompletas');

const withholdingWords = ({ fees, payroll }: PeriodCoverage) =>
  `Boletas de honorarios: ${bookWords(fees)}. Libro de Remuneraciones: ${payroll ? 'completo' : 'falta o está incompleto'}.`;

export function MonthsGrid({ assessment }: { assessment: Assessment }) {
  const { coverage } = assessment;
  const [chosen, setChosen] = useState<string | null>(null);
  const byPeriod = new Map(coverage.map((month) => [month.period, month]));
  const years = [...new Set(coverage.map(({ period }) => periodYear(period)))];
  const shown = byPeriod.get(chosen ?? '') ?? coverage.findLast(({ reconciled }) => !reconciled) ?? coverage.at(-1);
  return (
    <Section title="Meses cubiertos" description={describeCoverage(coverageOf(assessment))}>
      <div className="grid grid-cols-[auto_repeat(12,1fr)] items-center gap-px text-center text-xs sm:gap-0.5">
        <span />
        {MONTH_NAMES.map((name) => (
          <span key={name} aria-hidden="true" className="caption uppercase">
            {name[0]}
          </span>
        ))}
        {years.flatMap((year) => [
          <span key={year} className="caption figure pr-1">
            {year}
          </span>,
          ...MONTH_NAMES.map((_, index) => {
            const period = toPeriod(year, index + 1);
            const month = byPeriod.get(period);
            if (!month) return <span key={period} />;
            const { label, icon, style } = stateOf(month);
            return (
              <button
                key={period}
                type="button"
                aria-label={`${formatPeriod(period)}: ${label}`}
                aria-pressed={month === shown}
                onClick={() => setChosen(period)}
                className={`grid h-8 place-items-center rounded-sm text-[10px] aria-pressed:inset-ring-2 aria-pressed:inset-ring-primary ${style}`}
              >
                <Icon icon={icon} />
              </button>
            );
          }),
        ])}
      </div>
      <ul className="caption flex flex-wrap gap-x-3 gap-y-1">
        {Object.values(STATES).map(({ label, icon, style }) => (
          <li key={label} className="flex items-center gap-1">
            <span className={`grid size-4 place-items-center rounded-sm text-[9px] ${style}`}>
              <Icon icon={icon} />
            </span>
            {label}
          </li>
        ))}
      </ul>
      {shown && (
        <p aria-live="polite" className="rounded-md bg-muted/60 px-3 py-2 text-[13px]">
          <span className="block font-medium first-letter:uppercase">{formatPeriod(shown.period)}</span>
          Ventas: {bookWords(shown.sales)}. Compras: {bookWords(shown.purchases)}. F29:{' '}
          {F29_LABELS[shown.f29].toLowerCase()}. {withholdingWords(shown)} {shown.notes.join(' ')}
        </p>
      )}
    </Section>
  );
}
