import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import type { Rut } from '../../../../lib/domain/rut.ts';

/** Texts laid end to end in UTF-8, so that a million names cost no strings until one is shown. */
export interface TextColumn {
  bytes: Uint8Array;
  /** Where each row's text ends; it starts where the row before it ends. */
  ends: Uint32Array;
}

/** Amounts are whole pesos as the SII lists them: a credit note's are positive. */
export const NUMBER_COLUMNS = {
  /** Line in the file, from 1; position in the reply for fetched documents. */
  line: Uint32Array,
  type: Uint16Array,
  /** The counterparty's RUT without its check digit; 0 where a boleta names nobody. */
  rutBody: Uint32Array,
  /** As written, valid or not: 0 to 9, and 10 for K. */
  checkDigit: Uint8Array,
  folio: Float64Array,
  /** `20260504`. */
  date: Uint32Array,
  /** When it reached the SII, as `20260504`; 0 if unknown. */
  receivedOn: Uint32Array,
  exempt: Float64Array,
  net: Float64Array,
  /** A sale's IVA, or a purchase's recoverable IVA. */
  vat: Float64Array,
  total: Float64Array,
  nonRecoverableVat: Float64Array,
  commonUseVat: Float64Array,
  /** Retained in whole plus in part: by the buyer on a sale, by our taxpayer on a factura de compra. */
  retainedVat: Float64Array,
  thirdPartyVat: Float64Array,
  /** Every additional tax, continuation rows included, retained IVA excluded. */
  otherTaxes: Float64Array,
  /** One of `PurchaseUse`; 0 if not stated. */
  purchaseUse: Uint8Array,
  referenceType: Uint16Array,
  /** One of `IssuerMark`. */
  issuerMark: Uint8Array,
  /** One of `SaleCategory`; 0 if not stated. */
  saleCategory: Uint8Array,
  /** Who issued a liquidación, without the check digit; 0 if not stated. */
  settlementIssuer: Uint32Array,
  commissionNet: Float64Array,
  commissionExempt: Float64Array,
  commissionVat: Float64Array,
  /** `IVA fuera de plazo`: of a credit note that came too late to lower the débito. `vat` is as the row has it. */
  lateVat: Float64Array,
  /** The part of `retainedVat` that is partial retention. */
  partlyRetainedVat: Float64Array,
  /** A part of `vat`. */
  fixedAssetVat: Float64Array,
  /** A part of `net`. */
  fixedAssetNet: Float64Array,
} as const;

export const TEXT_COLUMNS = ['name', 'referenceFolio'] as const;

/** The SII's `detTipoTransaccion`, which the CSV spells out in `Tipo Compra`. */
export const PurchaseUse = {
  Business: 1,
  Supermarket: 2,
  RealEstate: 3,
  FixedAsset: 4,
  CommonUse: 5,
  NoCredit: 6,
  Excluded: 7,
} as const;

/** `Tipo Venta`, numbered as the same categories of a purchase. */
export const SaleCategory = { Business: 1, RealEstate: 3, FixedAsset: 4 } as const;

/** The SII's `emisorAgresivo`, which only fetched documents carry. */
export const IssuerMark = { Unknown: 0, Unmarked: 1, Aggressive: 2 } as const;

export type NumberColumn = keyof typeof NUMBER_COLUMNS;
export type TextColumnName = (typeof TEXT_COLUMNS)[number];

/** Every other tax of every document, retentions included, in row order. A tax that names no code has 0. */
export interface DocumentTaxes {
  row: Uint32Array;
  code: Uint16Array;
  amount: Float64Array;
}

export interface OtherTax {
  code: number;
  amount: number;
}

/**
 * One register's documents, a column for each field. Every column has `count` rows.
 * Never write to one: the columns that are all zeros may share their memory.
 */
export type Documents = { count: number; taxes: DocumentTaxes } & {
  [Column in NumberColumn]: (typeof NUMBER_COLUMNS)[Column]['prototype'];
} & Record<TextColumnName, TextColumn>;

export const NUMBER_COLUMN_NAMES = Object.keys(NUMBER_COLUMNS) as NumberColumn[];

export const CHECK_DIGITS = '0123456789K';

const utf8 = new TextDecoder();

export const textAt = (column: TextColumn, row: number): string =>
  utf8.decode(column.bytes.subarray(column.ends[row - 1] ?? 0, column.ends[row])).normalize();

export const rutAt = (documents: Documents, row: number): Rut =>
  `${documents.rutBody[row]}-${CHECK_DIGITS[documents.checkDigit[row] ?? 0]}`;

export const packDate = (date: CalendarDate): number => Number(date.replaceAll('-', ''));

export const unpackDate = (packed: number): CalendarDate => String(packed).replace(/^(\d{4})(\d{2})/, '$1-$2-');

export function documentTaxes(taxes: readonly (OtherTax & { row: number })[]): DocumentTaxes {
  const sorted = taxes.toSorted((a, b) => a.row - b.row);
  return {
    row: Uint32Array.from(sorted, ({ row }) => row),
    code: Uint16Array.from(sorted, ({ code }) => code),
    amount: Float64Array.from(sorted, ({ amount }) => amount),
  };
}

/** Copied, since an object given this many properties one by one is slow to make and to read. */
const SHAPE = { count: 0, taxes: documentTaxes([]), ...NUMBER_COLUMNS, name: null, referenceFolio: null };
const NO_BYTES = new Uint8Array(0);

/** `count` documents whose columns all share one run of zeros. Most stay so; replace a column to give it values. */
export function blankDocuments(count: number): Documents {
  const zeros = new ArrayBuffer(count * Float64Array.BYTES_PER_ELEMENT);
  const views = {
    1: new Uint8Array(zeros, 0, count),
    2: new Uint16Array(zeros, 0, count),
    4: new Uint32Array(zeros, 0, count),
    8: new Float64Array(zeros),
  };
  const documents: Record<string, unknown> = { ...SHAPE };
  documents.count = count;
  for (const column of NUMBER_COLUMN_NAMES)
    documents[column] = views[NUMBER_COLUMNS[column].BYTES_PER_ELEMENT as keyof typeof views];
  for (const column of TEXT_COLUMNS) documents[column] = { bytes: NO_BYTES, ends: views[4] };
  return documents as Documents;
}

/** Gives each of `columns` zeroed memory of its own. One buffer holds them all, as a portfolio is thousands of small parts. */
export function allocateColumns(documents: Documents, columns: readonly NumberColumn[]): void {
  const { count } = documents;
  const bytesOf = (column: NumberColumn) => Math.ceil((count * NUMBER_COLUMNS[column].BYTES_PER_ELEMENT) / 8) * 8;
  const memory = new ArrayBuffer(columns.reduce((sum, column) => sum + bytesOf(column), 0));
  let free = 0;
  for (const column of columns) {
    (documents as Record<NumberColumn, unknown>)[column] = new NUMBER_COLUMNS[column](memory, free, count);
    free += bytesOf(column);
  }
}

/** Zeroed number columns for `count` documents, each of which may be written. */
export function allocateDocuments(count: number): Documents {
  const documents = blankDocuments(count);
  allocateColumns(documents, NUMBER_COLUMN_NAMES);
  return documents;
}
