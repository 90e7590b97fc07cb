import { Card } from '@/components/ui/card';
import { cn } from '@/components/ui/class-names';
import type { PortfolioStatistics, Tally } from '@/lib/contracts/dashboard';
import { formatInteger } from '@/lib/domain/pesos';
import { TallyLink } from './tally-link';

function Line({ tally, label, alarming }: { tally: Tally; label: string; alarming?: boolean }) {
  return (
    <TallyLink tally={tally} className="flex justify-between gap-3 py-0.5 text-[13px]">
      {label}{' '}
      <span className={cn('figure font-semibold', alarming && tally.count > 0 && 'text-destructive')}>
        {formatInteger(tally.count)}
      </span>
    </TallyLink>
  );
}

export function StandingCard({ statistics, className }: { statistics: PortfolioStatistics; className: string }) {
  const { upToDate, subjects, withFindings, newFindings, rejectedCredentials, failed, notAssessed } = statistics;
  return (
    <Card className={cn('flex flex-col gap-1.5 p-3 sm:p-4', className)}>
      <h2 className="caption font-medium">Estado de la cartera</h2>
      <TallyLink tally={upToDate} className="figure w-fit text-base font-semibold">
        {formatInteger(upToDate.count)} de {formatInteger(subjects.count)} al día
      </TallyLink>
      <div className="mt-auto">
        <Line tally={withFindings} label="Con hallazgos" />
        <Line tally={newFindings} label="Con hallazgos nuevos" alarming />
        <Line tally={rejectedCredentials} label="Con la clave rechazada" alarming />
        {statistics.views['with-notices'].count > 0 && (
          <Line tally={statistics.views['with-notices']} label="Con notificaciones pendientes" alarming />
        )}
        {failed.count > 0 && <Line tally={failed} label="Con la evaluación fallida" alarming />}
        {notAssessed.count > 0 && <Line tally={notAssessed} label="Sin evaluación o sin datos" />}
      </div>
    </Card>
  );
}
