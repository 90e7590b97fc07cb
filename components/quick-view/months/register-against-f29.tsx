import { MonthChart } from '@/components/charts/month-chart';
import { Pesos } from '@/components/common/pesos';
import { Section } from '@/components/common/section';
import { Collapsible } from '@/components/ui/collapsible';
import { Table, TableCell, TableHead, TableRow } from '@/components/ui/table';
import { dayOfPeriod } from '@/lib/domain/calendar-date';
import { formatPeriodShort, type Period } from '@/lib/domain/period';

interface Month {
  period: Period;
  registered: number | null;
  declared: number | null;
}

export function RegisterAgainstF29({ title, months }: { title: string; months: Month[] }) {
  const pointsOf = (side: 'registered' | 'declared') =>
    months.flatMap(({ period, [side]: value }) => (value === null ? [] : { time: dayOfPeriod(period, 1), value }));
  return (
    <Section title={`${title}: registro contra F29`} flush>
      <div className="px-3 sm:px-4">
        <MonthChart
          label={`${title} por mes`}
          unit="pesos"
          series={[
            { name: 'Registro', color: '--primary', points: pointsOf('registered') },
            { name: 'F29', color: '--level-high', dashed: true, points: pointsOf('declared') },
          ]}
        />
      </div>
      <Collapsible summary="Ver las cifras" summaryClassName="mx-3 mb-2 sm:mx-4">
        <Table label={`Cifras del ${title.toLowerCase()}`} className="max-sm:text-xs">
          <thead>
            <TableRow>
              <TableHead>Mes</TableHead>
              <TableHead numeric>Diferencia</TableHead>
              <TableHead numeric>Registro</TableHead>
              <TableHead numeric>F29</TableHead>
            </TableRow>
          </thead>
          <tbody>
            {months.toReversed().map(({ period, registered, declared }) => {
              const difference = registered === null || declared === null ? null : registered - declared;
              return (
                <TableRow key={period} className="max-sm:*:not-first:pl-0">
                  <TableCell className="figure">{formatPeriodShort(period)}</TableCell>
                  <TableCell numeric className={difference ? 'font-semibold' : 'text-muted-foreground'}>
                    <Pesos value={difference} signed />
                  </TableCell>
                  <TableCell numeric>
                    <Pesos value={registered} />
                  </TableCell>
                  <TableCell numeric>
                    <Pesos value={declared} />
                  </TableCell>
                </TableRow>
              );
            })}
          </tbody>
        </Table>
      </Collapsible>
    </Section>
  );
}
