import { lazy, Suspense, useState } from 'react';
import { useAfterFirstPaint } from '@/components/layout/scrolling';
import { periodOf } from '@/lib/domain/calendar-date';
import { formatPeriodShort } from '@/lib/domain/period';
import { AXIS_WIDTH, colorOfLine, formatValue, type Series, timelineOf, type Unit } from './series';

const Plot = lazy(() => import('./plot'));

const MOST_LABELS = 3;

/** Evenly spaced back from the last, each under its point, and never past an edge. */
function MonthLabels({ months }: { months: string[] }) {
  const step = Math.ceil(months.length / MOST_LABELS);
  return (
    <div aria-hidden="true" className="caption relative -mt-1 h-4 text-[11px]" style={{ marginRight: AXIS_WIDTH }}>
      {months.map(
        (month, index) =>
          (months.length - 1 - index) % step === 0 && (
            <span
              key={month}
              className="absolute -translate-x-1/2 whitespace-nowrap"
              style={{ left: `max(1.6rem, ${(100 * (index + 0.5)) / months.length}%)` }}
            >
              {formatPeriodShort(periodOf(month))}
            </span>
          ),
      )}
    </div>
  );
}

/** Lines by month. The legend gives the exact figures of the month under the pointer, or else of the last. */
export function MonthChart({ label, series, unit }: { label: string; series: Series[]; unit: Unit }) {
  const [pointed, setPointed] = useState<string | null>(null);
  const painted = useAfterFirstPaint();
  const months = timelineOf(series.flatMap(({ points }) => points));
  const month = pointed ?? months.at(-1);
  if (!month) return <p className="caption py-6 text-center">Aún no hay datos para este gráfico.</p>;
  return (
    <figure aria-label={label} className="grid grid-cols-1 gap-2">
      <figcaption className="flex flex-wrap gap-x-4 gap-y-0.5 text-xs">
        <span className="font-medium max-sm:w-full">{formatPeriodShort(periodOf(month))}</span>
        {series.map(({ name, points }, index) => {
          const value = points.find(({ time }) => periodOf(time) === periodOf(month))?.value;
          return (
            <span key={name} className="flex items-center gap-1.5">
              <span
                className={`w-3 border-t-2 ${index > 0 ? 'border-dotted' : ''}`}
                style={{ borderColor: `var(${colorOfLine(index)})` }}
              />
              <span className="text-muted-foreground">{name}</span>
              <span className="figure font-medium">{value === undefined ? 'sin datos' : formatValue(value, unit)}</span>
            </span>
          );
        })}
      </figcaption>
      <div className={months.length > 1 ? 'h-46' : 'h-32'}>
        <Suspense>{painted && <Plot series={series} unit={unit} onPoint={setPointed} />}</Suspense>
      </div>
      <MonthLabels months={months} />
      {months.length === 1 && <p className="caption">Hay un solo mes con datos: la curva aparecerá con el segundo.</p>}
    </figure>
  );
}
