import { formatPesos } from '../../../../lib/domain/pesos.ts';
import { splitRut } from '../../../../lib/domain/rut.ts';
import type { ProblemLog } from '../../formats/problems.ts';
import { type Header, isFootnote, isTotalsLabel, repeatsHeader } from '../../formats/table/header.ts';
import { CellFault, readPesos, writtenRut } from '../../formats/table/numbers.ts';
import { requireColumns } from '../../formats/table/row-cells.ts';
import type { FileName } from '../file-name.ts';
import { type Found, noAmounts, type RecordKind } from '../kind.ts';
import type { PayrollPart } from './part.ts';

// The Dirección del Trabajo's codes, which end each heading: `Rut trabajador(1101)`.
const WORKER = '1101';
const WAGE_TAX = '3161';
const SUMMED = { tax: [WAGE_TAX, '3162', '3163', '3164'], loan: ['3166'] };

const codesOf = (cells: string[]) => cells.map((cell) => /(?<!\d)(\d{4})\W*$/.exec(cell)?.[1]);

export function isPayrollHeader(_keys: string[], cells: string[]): boolean {
  const codes = codesOf(cells);
  return /rut|^\W*\d{4}\W*$/i.test(cells[codes.indexOf(WORKER)] ?? '') && codes.filter(Boolean).length > 1;
}

type Withheld = Record<keyof typeof SUMMED, number>;

/** Problems are stored, so none quotes a cell: it may be someone's pay. */
function withheldIn(header: Header, columns: Record<keyof Withheld, number[]>, cells: string[]): Withheld | string {
  if (cells.slice(header.cells.length).some(Boolean)) return 'La fila tiene más columnas que el encabezado.';
  const withheld = { tax: 0, loan: 0 };
  for (const sum of ['tax', 'loan'] as const)
    for (const column of columns[sum]) {
      if (column >= cells.length) return 'La fila está cortada: le faltan columnas.';
      const value = readPesos(cells[column] ?? '');
      if (value instanceof CellFault || value < 0)
        return `En «${header.cells[column]}», el valor ${value instanceof CellFault ? value.reason : 'es negativo'}.`;
      withheld[sum] += value;
    }
  return withheld;
}

/** The Libro de Remuneraciones Electrónico: a row for each worker. */
export function readPayrollBook(header: Header, name: FileName, log: ProblemLog): Found<Omit<PayrollPart, 'period'>> {
  const codes = codesOf(header.cells);
  const required = { tax: `Impuesto retenido por remuneraciones(${WAGE_TAX})` };
  requireColumns(header, { tax: codes.indexOf(WAGE_TAX) }, required, 'un Libro de Remuneraciones');
  const columnsFor = (wanted: string[]) => wanted.map((code) => codes.indexOf(code)).filter((column) => column >= 0);
  const columns = { tax: columnsFor(SUMMED.tax), loan: columnsFor(SUMMED.loan) };

  const book = { kind: 'payroll' as const, workers: 0, tax: 0, loan: 0, unreadableRows: 0 };
  const lineOfRow = new Map<string, number>();
  for (const cells of header.rows) {
    const { line } = header.rows;
    const worker = cells[codes.indexOf(WORKER)] ?? '';
    const isWorker = splitRut(writtenRut(worker)) !== null;
    if (!isWorker && (cells.some(isTotalsLabel) || isFootnote(cells) || repeatsHeader(header, cells))) continue;
    const row = withheldIn(header, columns, cells);
    const twin = lineOfRow.get(cells.join());
    if (typeof row !== 'string' && !worker && row.tax === book.tax && row.loan === book.loan) continue;
    if (typeof row === 'string' || !isWorker) {
      book.unreadableRows++;
      log.add(line, typeof row === 'string' ? row : 'La fila no trae el RUT de un trabajador.');
    } else if (twin) log.add(line, `La fila repite la línea ${twin}. Se contó una vez.`);
    else {
      lineOfRow.set(cells.join(), line);
      book.workers++;
      book.tax += row.tax;
      book.loan += row.loan;
    }
  }
  return {
    kind: 'payroll',
    // Only the name holds the employer and the month.
    period: name.rut && name.mentionedPeriod,
    likeliestPeriod: name.mentionedPeriod,
    documents: book.workers,
    content: book,
  };
}

export const payroll: RecordKind<PayrollPart> = {
  files: {
    recognises: isPayrollHeader,
    read: readPayrollBook,
    placed: 'month',
    show: ({ tax, loan }) => ({
      fields: { totals: { ...noAmounts(), total: tax + loan, tax, loan } },
      totals: `impuesto único ${formatPesos(tax)}, retención del préstamo ${formatPesos(loan)}`,
      rows: () => [],
      lines: () => [],
    }),
  },
  replaced: 'unless-fewer',
  totals: ({ period, workers, tax, loan }) => ({ period, documents: workers, total: tax + loan }),
};
