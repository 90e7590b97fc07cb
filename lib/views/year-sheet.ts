import type { YearColumn, YearSheet } from '../contracts/year.ts';
import { formatPeriodRuns, formatPeriodShort } from '../domain/period.ts';
import { formatDecimal } from '../domain/pesos.ts';
import * as model from './model.ts';

export type Sheet = Omit<YearSheet, 'noEstimate'>;

const STATE_NOTES = { due: '', open: ' (aún no vence)', inactive: ' (sin actividad)' };

const cellOf = ({ unit }: YearColumn, value: number | null = null): model.Cell =>
  unit === 'factor' && value !== null
    ? { text: formatDecimal(value, 3), value, format: '0.000' }
    : model.pesosCell(value, 'Sin datos');

export function sectionTable({ title, columns }: Sheet['sections'][number], { months }: Sheet): model.Table {
  const rows = [
    ...months.map(({ period, state }, index) => ({
      label: formatPeriodShort(period) + STATE_NOTES[state],
      cell: (column: YearColumn) => cellOf(column, column.values[index]),
    })),
    { label: 'Total', cell: ({ total }: YearColumn) => model.pesosCell(total, '') },
    { label: '', cell: ({ total, complete }: YearColumn) => (total !== null && !complete ? 'Total parcial' : null) },
  ].filter((row) => row.label || columns.some((column) => row.cell(column)));
  type Row = (typeof rows)[number];
  const amounts = columns.map((column) => ({
    title: column.title,
    width: 20,
    numeric: true,
    cell: (row: Row) => row.cell(column),
  }));
  return model.table(title, rows, [{ title: 'Mes', width: 26, cell: ({ label }) => label }, ...amounts], {
    isTotal: ({ label }) => label === 'Total',
  });
}

export function yearOverview({ months, headlines, missing, provisional, deadlines }: Sheet): model.Block[] {
  const open = months.filter(({ state }) => state === 'open').map(({ period }) => period);
  const pending = open.length > 0 ? [...missing, { title: 'F29 que aún no vence', periods: open }] : missing;
  return model.blocks(
    model.figures(
      headlines.map(({ title, total, complete }) => [
        complete || total === null ? title : `${title}, parcial`,
        model.pesosCell(total, 'Sin datos'),
      ]),
    ),
    model.warning(provisional ?? ''),
    model.list(
      'Qué falta',
      pending.map(({ title, periods }) => `Falta: ${title} (${formatPeriodRuns(periods, formatPeriodShort)}).`),
    ),
    model.facts(deadlines.map(({ title, date }) => [`Vence: ${title}`, model.dateCell(date)])),
  );
}

export const yearReport = (sheet: Sheet, { rut, name, sample }: model.Taxpayer): model.Report => ({
  ...{ rut, name, sample },
  title: `Año comercial ${sheet.year}`,
  date: sheet.asOf,
  summary: [
    model.facts([['Año comercial', model.numberCell(sheet.year)]]),
    ...yearOverview(sheet),
    model.note('Un monto vacío es desconocido: no es cero.'),
    model.facts(sheet.sections.map(({ title, note }) => [`Nota: ${title}`, note])),
  ],
  detail: [],
  sheets: sheet.sections.map((section) => sectionTable(section, sheet)),
});
