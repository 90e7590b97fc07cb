import { formatPesos } from '../../../../lib/domain/pesos.ts';
import { splitRut } from '../../../../lib/domain/rut.ts';
import type { ProblemLog } from '../../formats/problems.ts';
import {
  CUT_SHORT,
  type Header,
  isFootnote,
  isTotalsLabel,
  lostCells,
  repeatsHeader,
} from '../../formats/table/header.ts';
import { CellFault, readPesos, writtenRut } from '../../formats/table/numbers.ts';
import { requireColumns } from '../../formats/table/row-cells.ts';
import type { FileName } from '../file-name.ts';
import { type Found, noAmounts, type RecordKind } from '../kind.ts';
import type { PayrollPart } from './part.ts';

// The Dirección del Trabajo's codes, which end each heading: `Rut trabajador(1101)`.
const WORKER = '1101';
const WAGE_TAX = '3161';
/** A recalculation may give tax back. */
const RECALCULATED = '3165';
const COST = ['5201', '5410'];
const SUMMED = { tax: [WAGE_TAX, '3162', '3163', '3164', RECALCULATED], loan: ['3166'], cost: COST };

/** Payroll programs print the same headings without their codes. */
const UNCODED: [RegExp, string][] = [
  [/^rut(del)?trabajador$/, WORKER],
  [/^impuesto(retenidoporremuneraciones|unico)$/, WAGE_TAX],
  [/^impuestoretenidoporindemnizaci/, '3162'],
  [/^mayorretenci\w*impuesto/, '3163'],
  [/^impuestoretenidoporreliquidaci/, '3164'],
  [/^diferenciaimpuestoreliquidaci/, RECALCULATED],
  [/^retenci\w*stamo(clasemedia|solidario)/, '3166'],
  [/^totalhaberes$/, '5201'],
  [/^totalaportes(del)?empleador$/, '5410'],
];

const codesOf = (keys: string[], cells: string[]) =>
  cells.map(
    (cell, column) =>
      UNCODED.find(([heading]) => heading.test(keys[column] ?? '') && !/\(\D*\d{4}\W*$/.test(cell))?.[1] ??
      /(?<!\d)(\d{4})\W*$/.exec(cell)?.[1],
  );

function isPayrollHeader(keys: string[], cells: string[]): boolean {
  const codes = codesOf(keys, cells);
  return /rut|^\W*\d{4}\W*$/i.test(cells[codes.indexOf(WORKER)] ?? '') && codes.filter(Boolean).length > 1;
}

type Sums = Record<keyof typeof SUMMED, number>;

/** Problems are stored, so none quotes a cell: it may be someone's pay. */
function sumsIn(header: Header, codes: (string | undefined)[], cells: string[]): Sums | string {
  if (cells.slice(header.cells.length).some(Boolean)) return 'La fila tiene más columnas que el encabezado.';
  if (lostCells(header, cells)) return CUT_SHORT;
  const sums = { tax: 0, loan: 0, cost: 0 };
  for (const sum of ['tax', 'loan', 'cost'] as const)
    for (const code of SUMMED[sum]) {
      const column = codes.indexOf(code);
      const value = readPesos(cells[column] ?? '');
      // The cost only serves the year's estimate, so a fault in it spoils no withholding.
      if (sum === 'cost') sums.cost += value instanceof CellFault || !cells[column] ? Number.NaN : value;
      else if (column >= cells.length) return 'La fila está cortada: le faltan columnas.';
      else if (value instanceof CellFault || (value < 0 && code !== RECALCULATED))
        return `En «${header.cells[column]}», el valor ${value instanceof CellFault ? value.reason : 'es negativo'}.`;
      else sums[sum] += value;
    }
  return sums;
}

/** The Libro de Remuneraciones Electrónico: a row for each worker. */
function readPayrollBook(header: Header, name: FileName, log: ProblemLog): Found<Omit<PayrollPart, 'period'>> {
  const codes = codesOf(header.keys, header.cells);
  const required = { tax: `Impuesto retenido por remuneraciones(${WAGE_TAX})` };
  requireColumns(header, { tax: codes.indexOf(WAGE_TAX) }, required, 'un Libro de Remuneraciones');

  const book = { kind: 'payroll' as const, workers: 0, tax: 0, loan: 0, cost: 0, unreadableRows: 0 };
  const lineOfRow = new Map<string, number>();
  for (const cells of header.rows) {
    const { line } = header.rows;
    const worker = cells[codes.indexOf(WORKER)] ?? '';
    const isWorker = splitRut(writtenRut(worker)) !== null;
    if (!isWorker && (cells.some(isTotalsLabel) || isFootnote(cells) || repeatsHeader(header, cells))) continue;
    const row = sumsIn(header, codes, cells);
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
      book.cost += row.cost;
    }
  }
  if (header.rows.unterminated && header.rows.line === header.line) {
    book.unreadableRows++;
    log.add(header.line, CUT_SHORT);
  }
  return {
    kind: 'payroll',
    // Only the name holds the employer and the month.
    period: name.rut && name.mentionedPeriod,
    likeliestPeriod: name.mentionedPeriod,
    documents: book.workers,
    content: { ...book, cost: book.workers > 1 && Number.isFinite(book.cost) ? book.cost : null },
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
