import { isCreditNote, isReceipt, signOf } from '../../../../lib/domain/document-types.ts';
import { sum } from '../../rounding.ts';
import type { MonthBook } from './books.ts';
import { noTotals, type TypeTotals } from './type-totals.ts';

const IMPORT = 914;
const LIQUIDATION = 43;
const EXPORTS = [101, 104, 106, 110, 111, 112];
const RETAINING = [46, 55, 56, 60, 61];
export const LEAST_TOLERANCE = 100;

/** What a whole sales book adds up to. */
export interface Sales {
  /** D as the register stands. */
  registeredDebit: number;
  /** D, after timing differences moved it. */
  debit: number;
  tolerance: number;
  receiptsSeen: boolean;
  /** The part of the débito that came from the summary or the boleta detail. */
  receiptsDebit: number;
  /** It has liquidaciones or third parties' IVA, which may not be the taxpayer's own. */
  hasThirdParties: boolean;
  /** Taxed and exempt, less credit notes. */
  netSales: number;
  /** The taxed and export part of `netSales`. */
  salesWithCredit: number;
  creditNotesNet: number;
  creditNotesVat: number;
}

/** What a whole book of purchases in REGISTRO adds up to. */
export interface Purchases {
  /** C as the register stands, imports left out. */
  registeredCredit: number;
  /** C, after timing differences moved it. */
  credit: number;
  importsCredit: number;
  tolerance: number;
  commonUseVat: number;
  /** The IVA of the credit notes received, after timing differences moved it. */
  creditNotesVat: number;
  /** Retained on facturas de compra, net of the notes on them. */
  retainedVat: number;
  netPurchases: number;
}

const signedSum = (rows: readonly TypeTotals[], amountOf: (row: TypeTotals) => number): number =>
  sum(rows, (row) => signOf(row.type) * amountOf(row));

const toleranceOf = (documents: number): number => Math.max(LEAST_TOLERANCE, documents);

/** Each type counts once: from the sales detail, else from the summary, else from the boleta detail. */
export function addUpSales(book: MonthBook, receipts: MonthBook): Sales {
  const absentFrom = (rows: readonly TypeTotals[]) => (row: { type: number }) =>
    !rows.some(({ type }) => type === row.type);
  const summarised = (book.summary?.rows ?? [])
    .filter(absentFrom(book.byType))
    .map(({ type, exempt, net, vat }) => ({ ...noTotals(type), exempt, net, vat }));
  const detailed = receipts.whole ? receipts.byType.filter(absentFrom([...book.byType, ...summarised])) : [];
  const rows = [...book.byType, ...summarised, ...detailed];
  const notes = rows.filter(({ type }) => isCreditNote(type));
  const debit = signedSum(rows, (row) => row.vat - row.retainedVat);
  return {
    registeredDebit: debit,
    debit,
    tolerance: toleranceOf(book.count + sum(detailed, (row) => row.count)),
    receiptsSeen: book.summary !== null || receipts.whole || book.byType.some(({ type }) => isReceipt(type)),
    receiptsDebit: signedSum(rows, (row) => (isReceipt(row.type) ? row.vat : 0)),
    hasThirdParties: rows.some((row) => row.type === LIQUIDATION || row.withThirdPartyVat > 0),
    netSales: signedSum(rows, (row) => row.net + row.exempt),
    salesWithCredit: signedSum(rows, (row) => row.net + (EXPORTS.includes(row.type) ? row.exempt : 0)),
    creditNotesNet: sum(notes, (row) => row.net + row.exempt),
    creditNotesVat: sum(notes, (row) => row.vat),
  };
}

export function addUpPurchases({ byType, count }: MonthBook): Purchases {
  const creditOf = (row: TypeTotals) => row.vat + row.commonUseVat;
  const domestic = byType.filter(({ type }) => type !== IMPORT);
  const credit = signedSum(domestic, creditOf);
  return {
    registeredCredit: credit,
    credit,
    importsCredit: sum(byType, (row) => (row.type === IMPORT ? creditOf(row) : 0)),
    tolerance: toleranceOf(count),
    commonUseVat: signedSum(domestic, (row) => row.commonUseVat),
    creditNotesVat: sum(domestic, (row) => (isCreditNote(row.type) ? creditOf(row) : 0)),
    retainedVat: signedSum(domestic, (row) => (RETAINING.includes(row.type) ? row.retainedVat : 0)),
    netPurchases: signedSum(byType, (row) => row.net + row.exempt),
  };
}
