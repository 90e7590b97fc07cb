import type { BookComparison, DifferenceKind } from '../contracts/books.ts';
import { BOOK_LABELS } from '../domain/books.ts';
import type { CalendarDate } from '../domain/calendar-date.ts';
import { documentTypeName } from '../domain/document-types.ts';
import { formatPeriod } from '../domain/period.ts';
import { formatCount, formatInteger } from '../domain/pesos.ts';
import { formatRut } from '../domain/rut.ts';
import {
  type Block,
  blocks,
  type Column,
  dateCell,
  note,
  numberCell,
  paragraph,
  periodCell,
  pesosColumn,
  type Report,
  type Taxpayer,
  table,
  warning,
} from './model.ts';

export const DIFFERENCE_LABELS: Record<DifferenceKind, string> = {
  'only-register': 'Solo en el registro',
  'only-book': 'Solo en el libro',
  amounts: 'Con otros montos',
  near: 'Casi iguales',
  'other-month': 'En otro mes',
};

type Difference = BookComparison['differences'][number];

function verdictOf({ matched, kinds, flaws }: BookComparison): string {
  const differing = kinds.reduce((sum, { count }) => sum + count, 0);
  const alike = formatCount(matched, 'documento coincide', 'documentos coinciden');
  if (differing > 0) return `Hay ${formatCount(differing, 'diferencia')}; ${alike}.`;
  return flaws.length > 0 ? `De lo que se pudo leer, ${alike}.` : `Sin diferencias: ${alike}.`;
}

export function comparisonSummary(comparison: BookComparison): Block[] {
  const { book, register, flaws, side } = comparison;
  const gap = (field: 'documents' | 'net' | 'vat' | 'total') => book[field] - register[field];
  const totals = [
    { label: 'Libro', ...book },
    { label: 'Registro del SII', ...register },
    { label: 'Diferencia', documents: gap('documents'), net: gap('net'), vat: gap('vat'), total: gap('total') },
  ];
  return blocks(
    paragraph(verdictOf(comparison)),
    flaws.length > 0 && warning(`${flaws.join(' ')} Las diferencias pueden deberse a eso.`),
    table(
      'Totales',
      totals,
      [
        { title: 'Origen', width: 18, cell: ({ label }) => label },
        {
          title: 'Docs.',
          width: 8,
          numeric: true,
          cell: ({ documents }) => ({ text: formatInteger(documents), value: documents }),
        },
        { ...pesosColumn('Neto', ({ net }) => net), sheetOnly: true },
        pesosColumn('IVA', ({ vat }) => vat),
        pesosColumn('Total', ({ total }) => total),
      ],
      { isTotal: ({ label }) => label === 'Diferencia' },
    ),
    note(
      `Libro: ${book.files.join(', ')}. Registro: ${register.files.join(', ')}. Las notas de crédito restan.${side === 'sales' ? ' Las boletas no se comparan: el SII solo las suma.' : ''}`,
    ),
  );
}

function columnsOf(from: 'booked' | 'registered', suffix: string): Column<Difference>[] {
  const columns: Column<NonNullable<Difference['booked']>>[] = [
    { title: 'Mes', width: 10, cell: ({ period }) => periodCell(period) },
    { title: 'Tipo', width: 28, cell: ({ type }) => documentTypeName(type) },
    { title: 'Folio', width: 12, cell: ({ folio }) => numberCell(folio) },
    { title: 'Fecha', width: 12, cell: ({ date }) => dateCell(date) },
    { title: 'RUT', width: 14, cell: ({ rut }) => rut && formatRut(rut) },
    { title: 'Razón social', width: 34, cell: ({ name }) => name },
    pesosColumn('Neto', ({ net }) => net),
    pesosColumn('IVA', ({ vat }) => vat),
    pesosColumn('Total', ({ total }) => total),
    { title: 'Línea', width: 10, cell: ({ line }) => numberCell(line) },
  ];
  return columns.map((column) => ({
    ...column,
    title: `${column.title} ${suffix}`,
    cell: ({ [from]: document }) => document && column.cell(document),
  }));
}

export const comparisonReport = (comparison: BookComparison, taxpayer: Taxpayer, date: CalendarDate): Report => ({
  ...taxpayer,
  title: `${BOOK_LABELS[comparison.side]} de ${formatPeriod(comparison.period)}: libro y registro del SII`,
  date,
  summary: comparisonSummary(comparison),
  detail: [],
  sheets: [
    table('Diferencias', comparison.differences, [
      { title: 'Diferencia', width: 20, cell: ({ kind }) => DIFFERENCE_LABELS[kind] },
      { title: 'Detalle', width: 50, cell: ({ message }) => message },
      ...columnsOf('registered', '(SII)'),
      ...columnsOf('booked', '(libro)'),
    ]),
  ],
});
