import { documentTypeName, isCreditNote, signOf } from '../../../../lib/domain/document-types.ts';
import { formatCount } from '../../../../lib/domain/pesos.ts';
import type { ProblemLog } from '../../formats/problems.ts';
import {
  type Columns,
  CUT_SHORT,
  columnsOf,
  type Header,
  isFootnote,
  isTotalsLabel,
  lostCells,
  lostDigits,
  noteRemark,
  repeatsHeader,
} from '../../formats/table/header.ts';
import { CellFault, isBlank, readWhole } from '../../formats/table/numbers.ts';
import { RowCells, requireColumns } from '../../formats/table/row-cells.ts';
import type { FileName } from '../file-name.ts';
import { type Amounts, amountsText, type Found, noAmounts, type RecordKind, type Shown } from '../kind.ts';
import type { SummaryPart, SummaryRow } from '../parts.ts';
import { isNoTaxDocument, readDocumentType } from './codes.ts';
import { LeftOutRows } from './left-out.ts';
import { ASSUMED_REGISTERED } from './purchase-state.ts';
import { bearsVat } from './row-arithmetic.ts';

const HEADINGS = {
  type: ['tipodocumento', 'tipodedocumento', 'tipodoc', 'tipodocto', 'tpodoc'],
  count: [
    'totaldocumentos',
    'totaldedocumentos',
    'cantidaddocumentos',
    'cantidaddedocumentos',
    'numerodedoctos',
    'numerodedocumentos',
    'nrodoctos',
    'totdoc',
    'documentos',
    'cantidad',
  ],
  exempt: ['montoexento', 'montosexentos', 'totmntexe', 'exento'],
  net: ['montoneto', 'montosnetos', 'totmntneto', 'neto'],
  vat: ['ivarecuperable', 'montoivarecuperable', 'montoiva', 'montosdeiva', 'montodeiva', 'totmntiva', 'iva'],
  commonUseVat: ['ivausocomun'],
  nonRecoverableVat: ['ivanorecuperable', 'montoivanorecuperable'],
  total: ['montototal', 'montostotales', 'totmnttotal', 'total'],
};

type Field = keyof typeof HEADINGS;

const NUMBERS = ['count', 'exempt', 'net', 'vat', 'commonUseVat', 'nonRecoverableVat', 'total'] as const;
const REQUIRED = { net: 'Monto Neto', vat: 'Monto IVA', total: 'Monto Total' };

export function isSummaryHeader(keys: string[]): boolean {
  const { type, count } = columnsOf(HEADINGS, keys);
  // A book's `Cantidad` counts units, and its rows have a date and a RUT.
  const isBook = keys.includes('folio') || ['fecha', 'rut'].every((stem) => keys.some((key) => key.startsWith(stem)));
  return type >= 0 && count >= 0 && !isBook;
}

function readRow(header: Header, columns: Columns<Field>, cells: string[], type: number): SummaryRow | string {
  const read = new RowCells(header, columns, cells);
  const row = { line: header.rows.line, type } as SummaryRow;
  for (const field of NUMBERS) row[field] = isCreditNote(type) ? Math.abs(read.whole(field)) : read.whole(field);
  if (read.fault) return read.fault;
  const parts = row.exempt + row.net + row.vat + row.commonUseVat + row.nonRecoverableVat;
  const lastIsTotal = columns.total === cells.length - 1;
  if (header.rows.unterminated && lastIsTotal && lostDigits(row.total, parts)) return CUT_SHORT;
  if (isBlank(cells[columns.count] ?? '') && parts !== 0) return `Falta el dato de «${header.cells[columns.count]}».`;
  const lacksVat = isBlank(cells[columns.vat] ?? '') && row.commonUseVat === 0 && row.nonRecoverableVat === 0;
  return lacksVat && row.net !== 0 && bearsVat(type) ? 'Falta el IVA, y la fila tiene un neto afecto.' : row;
}

/** A month's totals by type of document. */
export function readSummary(header: Header, name: FileName, log: ProblemLog): Found<Omit<SummaryPart, 'period'>> {
  const columns = columnsOf(HEADINGS, header.keys);
  requireColumns(header, columns, REQUIRED, 'un resumen');

  const rows: SummaryRow[] = [];
  const leftOut = new LeftOutRows();
  let unreadableRows = 0;
  for (const cells of header.rows) {
    noteRemark(cells, header.rows.line, log);
    const label = cells[columns.type] ?? '';
    const type = readDocumentType(label);
    if (type instanceof CellFault) {
      const isSum =
        label === '' && readWhole(cells[columns.count] ?? '') === rows.reduce((sum, row) => sum + row.count, 0);
      const isTotals = cells.some(isTotalsLabel) && !/boleta|comprobante/i.test(label);
      // `Total` is also how the row of boletas starts.
      if (isSum || (isTotals && !lostCells(header, cells)) || isFootnote(cells) || repeatsHeader(header, cells))
        continue;
    } else if (isNoTaxDocument(type)) {
      leftOut.add('no-tax-document', header.rows.line);
      continue;
    }
    const row =
      type instanceof CellFault
        ? type.about(header.cells[columns.type] ?? '', label)
        : readRow(header, columns, cells, type);
    const twin = typeof row === 'string' ? undefined : rows.find((other) => other.type === row.type);
    if (typeof row !== 'string' && !twin) rows.push(row);
    else if (typeof row === 'string') {
      unreadableRows++;
      log.add(header.rows.line, row);
    } else {
      if (NUMBERS.some((field) => twin?.[field] !== row[field])) unreadableRows++;
      log.add(row.line, `El tipo ${row.type} ya aparece en la línea ${twin?.line}. Se contó solo la primera fila.`);
    }
  }

  log.notes.push(...leftOut.notes());
  const purchases = header.keys.some((key) => /recuperable|usocomun/.test(key)) || name.side === 'purchases';
  if (purchases && !name.purchaseState) log.notes.push(ASSUMED_REGISTERED);
  return {
    kind: purchases ? 'purchases-summary' : 'sales-summary',
    period: name.period,
    likeliestPeriod: name.period ?? name.mentionedPeriod,
    documents: rows.reduce((sum, row) => sum + row.count, 0),
    content: { kind: 'summary', book: purchases ? (name.purchaseState ?? 'purchases') : 'sales', rows, unreadableRows },
  };
}

function amountsOf(rows: readonly SummaryRow[]): Amounts {
  const amounts = noAmounts();
  for (const row of rows)
    for (const amount of ['exempt', 'net', 'vat', 'total'] as const) amounts[amount] += signOf(row.type) * row[amount];
  return amounts;
}

const lineOf = (row: SummaryRow): string =>
  `${documentTypeName(row.type)}: ${formatCount(row.count, 'documento')}, ${amountsText(row)}`;

const show = ({ rows }: Omit<SummaryPart, 'period'>): Shown => ({
  fields: { totals: amountsOf(rows) },
  totals: amountsText(amountsOf(rows)),
  rows: () => rows.map(({ line: _, ...row }) => row),
  lines: (withRows) => (withRows ? rows.map(lineOf) : []),
});

export const summary: RecordKind<SummaryPart> = {
  files: { recognises: isSummaryHeader, read: readSummary, placed: 'month', show },
  replaced: 'unless-fewer',
  totals({ book, period, rows }) {
    const documentsByType: Record<string, number> = {};
    for (const { type, count } of rows) documentsByType[type] = (documentsByType[type] ?? 0) + count;
    const documents = rows.reduce((sum, { count }) => sum + count, 0);
    return { book, period, documents, documentsByType, ...amountsOf(rows) };
  },
};
