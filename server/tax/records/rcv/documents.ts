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

/** The SII's `emisorAgresivo`, which only fetched documents carry. */
export const IssuerMark = { Unknown: 0, Unmarked: 1, Aggressive: 2 } as const;

export type NumberColumn = keyof typeof NUMBER_COLUMNS;
export type TextColumnName = (typeof TEXT_COLUMNS)[number];

/** One register's documents, a column for each field. Every column has `count` rows. */
export type Documents = { count: number } & {
  [Column in NumberColumn]: (typeof NUMBER_COLUMNS)[Column]['prototype'];
} & Record<TextColumnName, TextColumn>;

export const NUMBER_COLUMN_NAMES = Object.keys(NUMBER_COLUMNS) as NumberColumn[];

export const CHECK_DIGITS = '0123456789K';

const utf8 = new TextDecoder();

export const textAt = (column: TextColumn, row: number): string =>
  utf8.decode(column.bytes.subarray(column.ends[row - 1] ?? 0, column.ends[row]));

export const rutAt = (documents: Documents, row: number): Rut =>
  `${documents.rutBody[row]}-${CHECK_DIGITS[documents.checkDigit[row] ?? 0]}`;

export const packDate = (date: CalendarDate): number => Number(date.replaceAll('-', ''));

export const unpackDate = (packed: number): CalendarDate => String(packed).replace(/^(\d{4})(\d{2})/, '$1-$2-');

/** Zeroed columns for `count` documents, with no room for text. */
export function allocateDocuments(count: number): Documents {
  const numbers = NUMBER_COLUMN_NAMES.map((column) => [column, new NUMBER_COLUMNS[column](count)]);
  const texts = TEXT_COLUMNS.map((column) => [column, { bytes: new Uint8Array(0), ends: new Uint32Array(count) }]);
  return Object.fromEntries([['count', count], ...numbers, ...texts]);
}
