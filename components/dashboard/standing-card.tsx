import { Card } from '@/components/ui/card';
import { cn } from '@/components/ui/class-names';
import type { PortfolioStatistics } from '@/lib/contracts/dashboard';
import type { SubjectView } from '@/lib/contracts/risk-subject';
import { formatInteger } from '@/lib/domain/pesos';
import { TallyLink } from './tally-link';

/** A `rare` line shows only while it counts somebody. */
const LINES: { view: SubjectView; label: string; alarming?: boolean; rare?: boolean }[] = [
  { view: 'returns-overdue', label: 'Con algún F29 vencido', alarming: true, rare: true },
  { view: 'up-to-date', label: 'Sin hallazgos' },
  { view: 'with-findings', label: 'Con hallazgos' },
  { view: 'new-findings', label: 'Con hallazgos nuevos', alarming: true },
  { view: 'rejected-credentials', label: 'Con la clave rechazada', alarming: true },
  { view: 'source-failed', label: 'Con la lectura incompleta', alarming: true, rare: true },
  { view: 'with-notices', label: 'Con notificaciones pendientes', alarming: true, rare: true },
  { view: 'failed', label: 'Con la evaluación fallida', alarming: true, rare: true },
  { view: 'records-behind', label: 'Con datos atrasados', rare: true },
  { view: 'not-assessed', label: 'Sin evaluación o sin datos', rare: true },
];

export function StandingCard({ statistics, className }: { statistics: PortfolioStatistics; className: string }) {
  const { views, subjects } = statistics;
  return (
    <Card className={cn('flex flex-col gap-1.5 p-3 sm:p-4', className)}>
      <h2 className="caption font-medium">Estado de la cartera</h2>
      <TallyLink tally={views['returns-filed']} className="figure w-fit text-base font-semibold">
        {formatInteger(views['returns-filed'].count)} de {formatInteger(subjects.count)} al día
      </TallyLink>
      <p className="caption -mt-1.5">Con su último F29 exigible, y ninguno vencido.</p>
      <div className="mt-auto">
        {LINES.filter(({ view, rare }) => !rare || views[view].count > 0).map(({ view, label, alarming }) => (
          <TallyLink key={view} tally={views[view]} className="flex justify-between gap-3 py-0.5 text-[13px]">
            {label}{' '}
            <span className={cn('figure font-semibold', alarming && views[view].count > 0 && 'text-destructive')}>
              {formatInteger(views[view].count)}
            </span>
          </TallyLink>
        ))}
      </div>
    </Card>
  );
}
