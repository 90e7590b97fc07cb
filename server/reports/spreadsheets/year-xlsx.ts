import type { YearColumn, YearSection, YearSheet } from '../../../lib/contracts/year.ts';
import { formatPeriod, formatPeriodRuns } from '../../../lib/domain/period.ts';
import { formatRut, type Rut } from '../../../lib/domain/rut.ts';
import {
  dateCell,
  type Fact,
  numberCell,
  pesosCell,
  SAMPLE_LABEL,
  type Table,
  table,
} from '../../../lib/views/model.ts';
import { factSheet, tableSheet, writeWorkbook } from './workbook.ts';

export interface YearReport {
  sheet: YearSheet;
  name: string | null;
  rut: Rut;
  sample: boolean;
}

const STATE_NOTES = { due: '', open: ' (aún no vence)', inactive: ' (sin actividad)' };

const cellOf = ({ unit }: YearColumn, value: number | null | undefined) =>
  unit === 'factor' ? numberCell(value, '0.000') : pesosCell(value);

function sectionTable({ title, columns }: YearSection, { months }: YearSheet): Table {
  const rows = [
    ...months.map(({ period, state }, index) => ({
      label: formatPeriod(period) + STATE_NOTES[state],
      cell: (column: YearColumn) => cellOf(column, column.values[index]),
    })),
    { label: 'Total', cell: (column: YearColumn) => pesosCell(column.total) },
    {
      label: '',
      cell: ({ total, complete }: YearColumn) => (total !== null && !complete ? 'Total parcial' : null),
    },
  ];
  type Row = (typeof rows)[number];
  return table(title, rows, [
    { title: 'Mes', width: 32, cell: (row) => row.label },
    ...columns.map((column) => ({ title: column.title, width: 20, cell: (row: Row) => row.cell(column) })),
  ]);
}

export function yearXlsx({ sheet, name, rut, sample }: YearReport): Promise<Uint8Array> {
  const caveats = [sample && SAMPLE_LABEL, sheet.provisional, 'Un monto vacío es desconocido: no es cero.'];
  const summary = factSheet('Resumen', [
    ['Contribuyente', name],
    ['RUT', formatRut(rut)],
    ['Año comercial', numberCell(sheet.year)],
    ['Datos al', dateCell(sheet.asOf)],
    ...sheet.headlines.map(
      ({ title, total, complete }): Fact => [complete ? title : `${title}, parcial`, pesosCell(total)],
    ),
    ...caveats.flatMap((caveat): Fact[] => (caveat ? [['Aviso', caveat]] : [])),
    ...sheet.missing.map(({ title, periods }): Fact => ['Falta', `${title}: ${formatPeriodRuns(periods)}`]),
    ...sheet.deadlines.map(({ title, date }): Fact => [`Vence: ${title}`, dateCell(date)]),
    ...sheet.sections.map(({ title, note }): Fact => [`Nota: ${title}`, note]),
  ]);
  return writeWorkbook([summary, ...sheet.sections.map((section) => tableSheet(sectionTable(section, sheet)))]);
}
