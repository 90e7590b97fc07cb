import { Pesos } from '@/components/common/pesos';
import { Section } from '@/components/common/section';
import { Table, TableCell, TableHead, TableRow } from '@/components/ui/table';
import type { YearColumn, YearSection, YearSheet } from '@/lib/contracts/year';
import { formatPeriodShort } from '@/lib/domain/period';
import { formatDecimal } from '@/lib/domain/pesos';

type Month = YearSheet['months'][number];

function Value({ column, month, value }: { column: YearColumn; month: Month; value: number | null }) {
  if (column.unit === 'factor' && value !== null) return formatDecimal(value, 3);
  if (month.state === 'inactive' && !value) return <span className="text-muted-foreground">Sin actividad</span>;
  return <Pesos value={value} unknown={month.state === 'open' ? 'Pendiente' : 'Sin datos'} />;
}

export function YearTable({ section: { title, note, columns }, months }: { section: YearSection; months: Month[] }) {
  return (
    <Section title={title} description={note} flush>
      <Table
        label={`${title}, mes a mes`}
        className="[&_tr>:first-child]:sticky [&_tr>:first-child]:left-0 [&_tr>:first-child]:bg-card"
      >
        <thead>
          <TableRow>
            <TableHead>Mes</TableHead>
            {columns.map((column) => (
              <TableHead key={column.key} numeric>
                {column.title}
              </TableHead>
            ))}
          </TableRow>
        </thead>
        <tbody>
          {months.map((month, index) => (
            <TableRow key={month.period} className="*:py-1">
              <TableCell className="figure">{formatPeriodShort(month.period)}</TableCell>
              {columns.map((column) => (
                <TableCell key={column.key} numeric>
                  <Value column={column} month={month} value={column.values[index] ?? null} />
                </TableCell>
              ))}
            </TableRow>
          ))}
          <TableRow className="align-top font-semibold">
            <TableCell>Total</TableCell>
            {columns.map(({ key, total, complete }) => (
              <TableCell key={key} numeric>
                <Pesos value={total} unknown="" />
                {total !== null && !complete && <span className="caption block font-normal">parcial</span>}
              </TableCell>
            ))}
          </TableRow>
        </tbody>
      </Table>
    </Section>
  );
}
