import { isCreditNote, signOf } from '../../../../lib/domain/document-types.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import { sum } from '../../rounding.ts';
import { type Batch, isSettlement, type Side } from './batch.ts';

/** What a line needs to know beyond the documents. */
export interface FormContext {
  period: Period;
  /** From 0 to 1: the part of common-use IVA that gives credit. */
  taxedShare: number;
  /** False for a taxpayer with only exempt sales. */
  takesCredit: boolean;
  /** ILA on purchases is a credit only for a taxpayer that charges it. */
  chargesIla: boolean;
}

export type Test = (batch: Batch) => boolean;
export type Measure = (batch: Batch, context: FormContext) => number;

/** How a line is got from one book. */
export interface Source {
  side: Side;
  /** What a batch adds to the line, before rounding. */
  pesos: Measure;
  /** Whether a batch's documents enter the line's count. */
  counts: Test;
  /** It reads tax codes, which documents that are not itemised lack. */
  byTaxCode: boolean;
}

export const ofType =
  (...types: number[]): Test =>
  ({ type }) =>
    types.includes(type);

export const all =
  (...tests: Test[]): Test =>
  (batch) =>
    tests.every((test) => test(batch));

export const none =
  (...tests: Test[]): Test =>
  (batch) =>
    !tests.some((test) => test(batch));

export const inCategory =
  (category: Batch['category']): Test =>
  (batch) =>
    batch.category === category;

export const inRole =
  (role: Batch['role']): Test =>
  (batch) =>
    batch.role === role;

export const only =
  (test: Test, measure: Measure): Measure =>
  (batch, context) =>
    test(batch) ? measure(batch, context) : 0;

export const signed =
  (measure: Measure): Measure =>
  (batch, context) =>
    signOf(batch.type) * measure(batch, context);

export const any: Test = () => true;
export const exportDocument = ofType(101, 104, 106, 110, 111, 112);
export const exemptDocument = ofType(32, 34, 38, 41);
export const receipt = ofType(35, 39);
export const voucher = ofType(48);
export const debitNote = ofType(55, 56);
export const buyersInvoice = ofType(45, 46);
export const importEntry = ofType(914);
export const creditNote: Test = ({ type }) => isCreditNote(type);
export const settlement: Test = ({ type }) => isSettlement(type);

/** The IVA that a sale leaves the taxpayer owing. A liquidación that someone else issued counts whole. */
export function ownVat(batch: Batch): number {
  if (batch.role === 'issued-settlement') return batch.commissionVat;
  return batch.vat - batch.retainedVat - (settlement(batch) ? 0 : batch.thirdPartyVat);
}

/** The IVA on a sale that belongs to others. */
export function othersVat(batch: Batch): number {
  if (batch.role === 'issued-settlement') return batch.thirdPartyVat || batch.vat;
  return settlement(batch) ? 0 : batch.thirdPartyVat;
}

/** Exempt domestic sales that are the taxpayer's own, fixed assets included. */
export function ownExempt(batch: Batch): number {
  if (batch.role === 'third-party' || exportDocument(batch)) return 0;
  return batch.role === 'issued-settlement' ? batch.commissionExempt : batch.exempt;
}

/** Net and exempt, without fixed assets or what was sold for others. */
export function ownSales(batch: Batch): number {
  if (batch.role === 'third-party' || batch.category === 'fixed-asset') return 0;
  return batch.role === 'issued-settlement' ? batch.commissionNet + batch.commissionExempt : batch.net + batch.exempt;
}

export const taxesCoded = ({ taxes }: Batch, codes: readonly number[]): number =>
  codes.reduce((total, code) => total + (taxes.get(code) ?? 0), 0);

export const credit: Measure = ({ vat, commonUseVat }, { taxedShare, takesCredit }) =>
  takesCredit ? vat + commonUseVat * taxedShare : 0;

const inBook =
  (side: Side, takes: Test) =>
  (test: Test, pesos: Measure, counts: Test = test): Source => ({
    side,
    pesos: only(all(takes, test), pesos),
    counts: all(takes, test, counts),
    byTaxCode: false,
  });

/** A note issued too late to lower débito is not declared at all (SII FAQ 001.130.1923). */
export const sales = inBook('sales', none(inRole('late')));
export const purchases = inBook('purchases', any);

/** Other taxes by their codes in the SII's table, credit notes subtracting. */
export const taxIn = (book: typeof sales, codes: readonly number[], test: Test = any, measure = signed): Source => ({
  ...book(
    test,
    measure((batch) => taxesCoded(batch, codes)),
  ),
  byTaxCode: true,
});

/** A line's whole pesos and count of documents, from all the batches of its book. */
export const evaluate = (source: Source, batches: readonly Batch[], context: FormContext) => ({
  pesos: Math.round(sum(batches, (batch) => source.pesos(batch, context))),
  count: sum(batches, (batch) => (source.counts(batch) ? batch.count : 0)),
});
