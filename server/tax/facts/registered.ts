import { isReceipt, signOf } from '../../../lib/domain/document-types.ts';
import { TAX_CODES } from '../forms/f29/back.ts';
import { type Batch, emptyBatch, isDispatchNote } from '../forms/f29/batch.ts';
import {
  all,
  creditNote,
  exportDocument,
  importEntry,
  inCategory,
  none,
  ofType,
  othersVat,
  ownExempt,
  ownSales,
  ownVat,
  taxesCoded,
} from '../forms/f29/measures.ts';
import { sum } from '../rounding.ts';
import type { MonthBook } from './books.ts';

export const LEAST_TOLERANCE = 100;

const retaining = ofType(46, 55, 56, 60, 61);

/** The additional taxes of a whole book, net of credit notes. */
interface OtherTaxes {
  ila: number;
  advanceVat: number;
  /** Some additional tax came without its code, so the sums by code may fall short. */
  uncodedTaxes: boolean;
}

/** What a whole sales book adds up to. */
export interface Sales extends OtherTaxes {
  /** With the types that only the summary or the boleta detail shows. */
  batches: Batch[];
  /** D as the register stands. */
  registeredDebit: number;
  /** D, after timing differences moved it. */
  debit: number;
  tolerance: number;
  receiptsSeen: boolean;
  /** It has liquidaciones or third parties' IVA, which may not be the taxpayer's own. */
  hasThirdParties: boolean;
  /** The IVA that D leaves out as other people's. */
  othersVat: number;
  /** Taxed and exempt, less credit notes. */
  netSales: number;
  /** Without fixed assets, or what was sold for others. */
  ownSales: number;
  /** The exempt domestic part of `ownSales`. */
  exemptSales: number;
  /** The part of `exemptSales` that stands on taxed invoices. */
  mixedInExempt: number;
  exports: number;
  creditNotesNet: number;
}

/** What a whole book of purchases in REGISTRO adds up to. */
export interface Purchases extends OtherTaxes {
  batches: Batch[];
  /** C as the register stands, imports left out. */
  registeredCredit: number;
  /** C, after timing differences moved it. */
  credit: number;
  importsCredit: number;
  tolerance: number;
  commonUseVat: number;
  /** Some purchase is of common use or non-recoverable: somebody sorted them by what they serve. */
  sortedByUse: boolean;
  /** The IVA of the credit notes received, after timing differences moved it. */
  creditNotesVat: number;
  /** Retained on facturas de compra, net of the notes on them. */
  retainedVat: number;
  dieselTax: number;
  netPurchases: number;
}

const signedSum = (batches: readonly Batch[], amountOf: (batch: Batch) => number): number =>
  sum(batches, (batch) => signOf(batch.type) * amountOf(batch));

const netAndExempt = (batch: Batch): number => batch.net + batch.exempt;

const toleranceOf = (documents: number): number => Math.max(LEAST_TOLERANCE, documents);

const taxOf = ({ batches }: MonthBook, codes: readonly number[]): number =>
  signedSum(batches, (batch) => taxesCoded(batch, codes));

const otherTaxesOf = (book: MonthBook): OtherTaxes => ({
  ila: taxOf(book, TAX_CODES.ila),
  advanceVat: taxOf(book, TAX_CODES.advance),
  uncodedTaxes: book.batches.some(({ otherTaxes, taxes }) => taxes.has(0) || (otherTaxes !== 0 && !book.itemised)),
});

export const ownSalesOf = (batches: readonly Batch[]): Pick<Sales, 'ownSales' | 'exemptSales' | 'mixedInExempt'> => ({
  ownSales: signedSum(batches, ownSales),
  exemptSales: signedSum(batches.filter(none(inCategory('fixed-asset'))), ownExempt),
  mixedInExempt: sum(batches.filter(all(ofType(30, 33), none(inCategory('fixed-asset')))), ownExempt),
});

/** Each type counts once: from the sales detail, else from the summary, else from the boleta detail. */
export function addUpSales(book: MonthBook, receipts: MonthBook): Sales {
  const absentFrom = (known: readonly Batch[]) => (row: { type: number }) =>
    !isDispatchNote(row.type) && !known.some(({ type }) => type === row.type);
  const summarised = (book.summary?.rows ?? [])
    .filter(absentFrom(book.batches))
    .map(({ type, count, exempt, net, vat }) => ({ ...emptyBatch(type), count, exempt, net, vat }));
  const detailed = receipts.whole ? receipts.batches.filter(absentFrom([...book.batches, ...summarised])) : [];
  const batches = [...book.batches, ...summarised, ...detailed];
  const debit = signedSum(batches, ownVat);
  return {
    ...otherTaxesOf(book),
    batches,
    registeredDebit: debit,
    debit,
    tolerance: toleranceOf(book.count + sum(detailed, (batch) => batch.count)),
    receiptsSeen: book.summary !== null || receipts.whole || book.batches.some(({ type }) => isReceipt(type)),
    hasThirdParties: batches.some((batch) => batch.type === 43 || batch.thirdPartyVat !== 0),
    othersVat: signedSum(batches, othersVat),
    netSales: signedSum(batches, netAndExempt),
    ...ownSalesOf(batches),
    exports: signedSum(batches.filter(exportDocument), netAndExempt),
    creditNotesNet: sum(batches.filter(creditNote), netAndExempt),
  };
}

export function addUpPurchases(book: MonthBook): Purchases {
  const { batches } = book;
  const creditOf = (batch: Batch) => batch.vat + batch.commonUseVat;
  const domestic = batches.filter(none(importEntry));
  const credit = signedSum(domestic, creditOf);
  return {
    ...otherTaxesOf(book),
    batches,
    registeredCredit: credit,
    credit,
    importsCredit: sum(batches.filter(importEntry), creditOf),
    tolerance: toleranceOf(book.count),
    commonUseVat: signedSum(domestic, (batch) => batch.commonUseVat),
    sortedByUse: batches.some((batch) => batch.commonUseVat !== 0 || batch.nonRecoverableVat !== 0),
    creditNotesVat: sum(domestic.filter(creditNote), creditOf),
    retainedVat: signedSum(batches.filter(retaining), (batch) => batch.retainedVat),
    dieselTax: taxOf(book, TAX_CODES.diesel),
    netPurchases: signedSum(batches, netAndExempt),
  };
}
