import { Link } from 'react-router';
import { Pesos } from '@/components/common/pesos';
import { Card } from '@/components/ui/card';
import { useRefreshStandings } from '@/lib/client/queries/pipelines';
import type { PortfolioStatistics } from '@/lib/contracts/dashboard';
import { formatDate } from '@/lib/domain/calendar-date';
import { PATHS } from '@/lib/domain/pages';
import { formatCount, formatInteger, formatPesos } from '@/lib/domain/pesos';
import { describeCoverage } from '@/lib/views/figures';
import { splitByTax } from '@/lib/views/standing-words';
import { TallyLink } from './tally-link';

export function ExposureCard({ statistics }: { statistics: PortfolioStatistics }) {
  const { determined, contingent, provisional, coverage, byTax } = statistics.exposure;
  const { outdated, 'not-assessed': unknown } = statistics.views;
  const refresh = useRefreshStandings();
  const dates = [...new Set([coverage.oldestAsOf, coverage.newestAsOf])].flatMap((date) =>
    date ? formatDate(date) : [],
  );
  return (
    <Card className="flex flex-col gap-1.5 p-3 sm:p-4">
      <h2 className="caption font-medium">Exposición determinada</h2>
      <TallyLink tally={determined} className="flex w-fit flex-wrap items-baseline gap-x-2">
        <Pesos value={determined.amount} className="text-[28px] leading-tight font-semibold tracking-tight" />{' '}
        {determined.count > 0 && <span className="caption">en {formatCount(determined.count, 'cliente')}</span>}
      </TallyLink>
      <p className="caption tabular-nums empty:hidden">
        {splitByTax(byTax)
          .map(({ label, amount }) => `${label}\u00a0${formatPesos(amount)}`)
          .join(' · ')}
      </p>
      {outdated.count > 0 && (
        <p className="text-[13px]">
          <TallyLink tally={outdated} className="font-medium text-warning">
            {formatCount(outdated.count, 'evaluación desactualizada', 'evaluaciones desactualizadas')}
          </TallyLink>{' '}
          <button type="button" className="link" disabled={refresh.isPending} onClick={() => refresh.mutate(undefined)}>
            Actualizar
          </button>
        </p>
      )}
      {Boolean(contingent.amount) && (
        <TallyLink tally={contingent} className="w-fit text-[13px]">
          Aparte, <Pesos value={contingent.amount} className="font-semibold" /> contingente
        </TallyLink>
      )}
      {provisional && (
        <p className="caption">
          Provisional: a algunos recargos les falta un indicador reciente, y usan el último conocido.{' '}
          <Link to={`${PATHS.settings}?tab=parametros`} className="link">
            Ver cuál
          </Link>
        </p>
      )}
      <p className="caption mt-auto">
        {coverage.subjectsKnown > 0 &&
          `${dates.length > 1 ? `Entre el ${dates.join(' y el ')}` : `Al ${dates[0]}`}, con ${describeCoverage(coverage)}. `}
        {unknown.count > 0 && (
          <TallyLink tally={unknown} className="link">
            No incluye a {formatInteger(unknown.count)} sin datos
          </TallyLink>
        )}
      </p>
    </Card>
  );
}
