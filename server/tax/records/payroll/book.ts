import { formatPesos } from '../../../../lib/domain/pesos.ts';
import { splitRut } from '../../../../lib/domain/rut.ts';
import type { ProblemLog } from '../../formats/problems.ts';
import {
  CUT_SHORT,
  type Header,
  isFootnote,
  isTotalsLabel,
  keysOf,
  lostCells,
  noteRemark,
  repeatsHeader,
  rowsAhead,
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
/** Tax on earlier periods' pay, which is no deduction of this month. Which F29 it goes in is not known. */
const EARLIER = '3164';
const COST = ['5201', '5410'];
const SUMMED = { tax: [WAGE_TAX, '3162', '3163', RECALCULATED], earlier: [EARLIER], loan: ['3166'], cost: COST };

/** Payroll programs print the same headings without their codes. */
const UNCODED: [RegExp, string][] = [
  [/^rut(del)?(trabajador|empleado)$/, WORKER],
  [/^(impuesto|impto|imp)(retenidoporremuneraciones|unico(de)?((2|2d?a|segunda)cat(egoria)?)?)$/, WAGE_TAX],
  [/^impuestoretenidoporindemnizaci/, '3162'],
  [/^mayorretenci\w*impuesto/, '3163'],
  [/^impuestoretenidoporreliquidaci/, EARLIER],
  [/^dif\w*imp\w*reliq/, RECALCULATED],
  [/^(retenci\w*)?pr\w?stamo(clasemedia|solidario|3$)|^retenci\w*3(prestamo|$)/, '3166'],
  [/^totalhaberes$/, '5201'],
  [/^totalaportes(del)?empleador$/, '5410'],
];

function codesOf(keys: string[], cells: string[]): (string | undefined)[] {
  const codes = cells.map(
    (cell, column) =>
      /^\W*([1-5]\d{3})\W+\p{L}/u.exec(cell)?.[1] ??
      UNCODED.find(([heading]) => heading.test(keys[column] ?? '') && !/\(\D*\d{4}\W*$/.test(cell))?.[1] ??
      /(?<!\d)(\d{4})\W*$/.exec(cell)?.[1],
  );
  // Beside the wage tax, a plain `RUT` is the worker's.
  const plainRut =
    codes.includes(WAGE_TAX) && codes.includes('5201') && !codes.includes(WORKER) ? keys.indexOf('rut') : -1;
  return plainRut < 0 ? codes : codes.with(plainRut, WORKER);
}

function isPayrollHeader(keys: string[], cells: string[]): boolean {
  const codes = codesOf(keys, cells);
  return /rut|^\W*\d{4}\W*$/i.test(cells[codes.indexOf(WORKER)] ?? '') && codes.filter(Boolean).length > 1;
}

type Sums = Record<keyof typeof SUMMED, number>;

/** Problems are stored, so none quotes a cell: it may be someone's pay. */
function sumsIn(header: Header, codes: (string | undefined)[], cells: string[]): Sums | string {
  if (cells.slice(header.cells.length).some(Boolean)) return 'La fila tiene más columnas que el encabezado.';
  if (lostCells(header, cells)) return CUT_SHORT;
  const sums = { tax: 0, earlier: 0, loan: 0, cost: 0 };
  for (const sum of ['tax', 'earlier', 'loan', 'cost'] as const)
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
  const named = codesOf(header.keys, header.cells);
  // Some programs put the codes in a second row of headings.
  const [below = []] = rowsAhead(header, 1);
  const hasCodeRow = below[named.indexOf(WORKER)]?.replace(/\D/g, '') === WORKER;
  if (hasCodeRow) header.rows.next();
  const codes = hasCodeRow ? codesOf(keysOf(below), below) : named;
  const required = { tax: `Impuesto retenido por remuneraciones(${WAGE_TAX})` };
  requireColumns(header, { tax: codes.indexOf(WAGE_TAX) }, required, 'un Libro de Remuneraciones');

  const book = { kind: 'payroll' as const, workers: 0, tax: 0, loan: 0, cost: 0, unreadableRows: 0 };
  function doubt(line: number, message: string): void {
    book.unreadableRows++;
    log.add(line, message);
  }
  let [totals, earlierLine] = [{ line: 0, tax: 0 }, 0];
  const lineOfRow = new Map<string, number>();
  for (const cells of header.rows) {
    const { line } = header.rows;
    const worker = cells[codes.indexOf(WORKER)] ?? '';
    const isWorker = splitRut(writtenRut(worker)) !== null;
    const row = sumsIn(header, codes, cells);
    const isTotals = cells.some(isTotalsLabel);
    if (!isWorker && isTotals && typeof row !== 'string' && row.tax > totals.tax) totals = { line, tax: row.tax };
    noteRemark(cells, line, log);
    if (!isWorker && (isTotals || isFootnote(cells) || repeatsHeader(header, cells))) continue;
    const twin = lineOfRow.get(cells.join());
    if (typeof row !== 'string' && !worker && row.tax === book.tax && row.loan === book.loan) continue;
    if (typeof row === 'string' || !isWorker)
      doubt(line, typeof row === 'string' ? row : 'La fila no trae el RUT de un trabajador.');
    else if (twin) log.add(line, `La fila repite la línea ${twin}. Se contó una vez.`);
    else {
      lineOfRow.set(cells.join(), line);
      book.workers++;
      book.tax += row.tax;
      book.loan += row.loan;
      book.cost += row.cost;
      if (row.earlier) earlierLine ||= line;
    }
  }
  if (header.rows.unterminated && header.rows.line === header.line + Number(hasCodeRow)) doubt(header.line, CUT_SHORT);
  if (log.count === 0 && totals.line && totals.tax > book.tax)
    doubt(
      totals.line,
      'Esta fila de totales dice más impuesto del que suman los trabajadores: al libro le faltan filas.',
    );
  if (earlierLine)
    doubt(
      earlierLine,
      `El libro trae impuesto por reliquidación de otros períodos (${EARLIER}), que no se sumó. Revisa si va en el código 48 de este mes.`,
    );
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
