import { periodOf } from '../../../lib/domain/calendar-date.ts';
import { addMonths } from '../../../lib/domain/period.ts';
import { type Rut, rutBody } from '../../../lib/domain/rut.ts';
import { salesSummary, totalsByType } from './documents.ts';
import { identityOf, inventMonths } from './invent-taxpayer.ts';
import type { DetailBook, InventedFile, InventedMonth, InventedTaxpayer } from './model.ts';
import type { TaxpayerRecipe } from './recipe.ts';
import { csvText, registerCsv, siiDate, summaryCsv } from './register-csv.ts';

const FILE_PREFIXES: [DetailBook, string][] = [
  ['sales', 'RCV_VENTA'],
  ['purchases', 'RCV_COMPRA_REGISTRO'],
  ['purchases-pending', 'RCV_COMPRA_PENDIENTE'],
  ['purchases-claimed', 'RCV_COMPRA_RECLAMADO'],
  ['purchases-excluded', 'RCV_COMPRA_NO_INCLUIR'],
];

const F29_HEADER = 'RUT;Periodo;Folio;Fecha Presentacion;Codigo;Valor';

const file = (name: string, text: string): InventedFile => ({ name, bytes: new TextEncoder().encode(text) });

/** Both registers and their summaries, and each other state of purchases that has documents. */
export function registerFiles(rut: Rut, month: InventedMonth): InventedFile[] {
  const stamp = month.period.replace('-', '');
  const details = FILE_PREFIXES.filter(
    ([book]) => book === 'sales' || book === 'purchases' || month.books[book].length > 0,
  ).map(([book, prefix]) => file(`${prefix}_${rut}_${stamp}.csv`, registerCsv(book, month.books[book])));
  // The SII names a summary without the check digit.
  const summaryEnding = `${rutBody(rut)}_${stamp}.csv`;
  return [
    ...details,
    file(`RCV_RESUMEN_VENTA_${summaryEnding}`, summaryCsv('sales', salesSummary(month))),
    file(`RCV_RESUMEN_COMPRA_REGISTRO_${summaryEnding}`, summaryCsv('purchases', totalsByType(month.books.purchases))),
  ];
}

function f29Rows(rut: Rut, { period, f29 }: InventedMonth): string[] {
  if (f29.state !== 'filed') return f29.state === 'missing' ? [`${rut};${period};;;SIN DECLARACION;`] : [];
  // With no surcharges in it, only its kind tells a late original from a correction.
  const kind = periodOf(f29.filedOn) > addMonths(period, 1) ? ';Primitiva' : '';
  return Object.entries(f29.codes).map(
    ([code, value]) => `${rut};${period};${f29.folio};${siiDate(f29.filedOn)};${code};${value}${kind}`,
  );
}

function* filesOfMonths(rut: Rut, months: Iterable<InventedMonth>): Generator<InventedFile> {
  const rows: string[] = [];
  for (const month of months) {
    yield* registerFiles(rut, month);
    rows.push(...f29Rows(rut, month));
  }
  const header = rows.some((row) => row.endsWith(';Primitiva')) ? `${F29_HEADER};Tipo` : F29_HEADER;
  if (rows.length > 0) yield file(`F29_${rut}.csv`, csvText(header, rows));
}

/** What an analyst would download for it: each month's registers, then one F29 table. */
export const filesOf = (taxpayer: InventedTaxpayer): InventedFile[] => [
  ...filesOfMonths(taxpayer.rut, taxpayer.months),
];

/** The same files as `filesOf(inventTaxpayer(recipe))`, holding one month in memory at a time. */
export const inventFiles = (recipe: TaxpayerRecipe): Generator<InventedFile> =>
  filesOfMonths(identityOf(recipe).rut, inventMonths(recipe));
