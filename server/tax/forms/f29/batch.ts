import type { SummaryTotals } from '../../../../lib/domain/books.ts';
export const CATEGORIES = ['business', 'supermarket', 'real-estate', 'fixed-asset'] as const;

export const ROLES = [
  'plain',
  /** A sale on someone else's behalf. */
  'third-party',
  /** A liquidación that the taxpayer issued: only its commission is its own. */
  'issued-settlement',
  /** A sale whose buyer retained all of its IVA. */
  'retained',
  /** A credit note with `IVA fuera de plazo`. */
  'late',
  /** A purchase whose IVA gives no credit. */
  'no-credit',
] as const;

export type Category = (typeof CATEGORIES)[number];
export type Role = (typeof ROLES)[number];
export type Side = 'sales' | 'purchases';

/** The documents of a book that the form treats alike, added up. Amounts are unsigned, as the SII lists them. */
export interface Batch extends Omit<SummaryTotals, 'total'> {
  category: Category;
  role: Role;
  retainedVat: number;
  partlyRetainedVat: number;
  thirdPartyVat: number;
  /** The part of `vat` that invoices of fixed assets charge for other goods. */
  mixedInVat: number;
  commissionNet: number;
  commissionExempt: number;
  commissionVat: number;
  /** Additional taxes, whether or not their code is known. */
  otherTaxes: number;
  /** By the SII's code of other taxes. */
  taxes: Map<number, number>;
}

export const isSettlement = (type: number): boolean => type === 43 || type === 40;

/** A guía de despacho is no tax document. */
export const isDispatchNote = (type: number): boolean => type === 52 || type === 50;

export const emptyBatch = (type: number, category: Category = 'business', role: Role = 'plain'): Batch => ({
  type,
  category,
  role,
  count: 0,
  exempt: 0,
  net: 0,
  vat: 0,
  commonUseVat: 0,
  nonRecoverableVat: 0,
  retainedVat: 0,
  partlyRetainedVat: 0,
  thirdPartyVat: 0,
  mixedInVat: 0,
  commissionNet: 0,
  commissionExempt: 0,
  commissionVat: 0,
  otherTaxes: 0,
  taxes: new Map(),
});
