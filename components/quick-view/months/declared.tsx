import { ReturnsFacts } from '@/components/assessment/returns-facts';
import { MonthChart } from '@/components/charts/month-chart';
import { Pesos } from '@/components/common/pesos';
import { Section } from '@/components/common/section';
import { Collapsible } from '@/components/ui/collapsible';
import { Table, TableCell, TableHead, TableRow } from '@/components/ui/table';
import type { ReturnsSummary } from '@/lib/contracts/returns-summary';
import { dayOfPeriod, formatDate } from '@/lib/domain/calendar-date';
import { formatPeriodShort } from '@/lib/domain/period';
import { FILING_LABELS, NOTHING_COMPARED, RETURN_AMOUNTS } from '@/lib/views/returns-wording';

/** With `alone`, the verdict above already tells the summary. */
export function Declared({ summary, alone }: { summary: ReturnsSummary; alone: boolean }) {
  const pointsOf = (amount: 'sales' | 'carriedOut') =>
    summary.months.flatMap(({ period, [amount]: value }) =>
      value === null ? [] : { time: dayOfPeriod(period, 1), value },
    );
  return (
    <Section title="Lo que declaró" description={alone && NOTHING_COMPARED} flush>
      <div className="px-3 pb-2 sm:px-4">
        {alone ? (
          <MonthChart
            label="Ventas declaradas y remanente por mes"
            unit="pesos"
            series={[
              { name: 'Ventas', color: '--primary', points: pointsOf('sales') },
              { name: 'Remanente', color: '--level-high', dashed: true, points: pointsOf('carriedOut') },
            ]}
          />
        ) : (
          <ReturnsFacts summary={summary} />
        )}
      </div>
      <Collapsible summary="Ver cada F29" defaultOpen={alone} summaryClassName="mx-3 mb-2 sm:mx-4">
        <Table label="Cifras de cada F29">
          <thead>
            <TableRow>
              <TableHead>Mes</TableHead>
              <TableHead>Presentación</TableHead>
              {RETURN_AMOUNTS.map(([amount, title]) => (
                <TableHead key={amount} numeric>
                  {title}
                </TableHead>
              ))}
            </TableRow>
          </thead>
          <tbody>
            {summary.months.toReversed().map((month) => (
              <TableRow key={month.period}>
                <TableCell className="figure">{formatPeriodShort(month.period)}</TableCell>
                <TableCell className="whitespace-nowrap">
                  <span className={['late', 'missing'].includes(month.filing) ? 'font-semibold text-destructive' : ''}>
                    {FILING_LABELS[month.filing]}
                  </span>{' '}
                  <span className="caption">{month.filedOn && formatDate(month.filedOn)}</span>
                </TableCell>
                {RETURN_AMOUNTS.map(([amount]) => (
                  <TableCell key={amount} numeric>
                    <Pesos value={month[amount]} />
                  </TableCell>
                ))}
              </TableRow>
            ))}
          </tbody>
        </Table>
      </Collapsible>
    </Section>
  );
}
