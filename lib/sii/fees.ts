import type { FeeBook } from '../domain/books.ts';
import type { CalendarDate } from '../domain/calendar-date.ts';
import type { Rut } from '../domain/rut.ts';

export interface FeeTotals {
  gross: number;
  withheld: number;
  /** Of a boleta issued: what its issuer must pay itself. */
  ownWithheld?: number;
}

export interface ListedFee extends FeeTotals {
  folio: number;
  date: CalendarDate;
  /** The other party. */
  rut: Rut;
  name: string;
  paid: number;
  annulled: boolean;
  /** The SII's code for a state that we do not know. It counts as valid. */
  unknownState: string | null;
}

export interface FeesReading {
  kind: 'fees';
  book: FeeBook;
  receipts: ListedFee[];
  /** Why some may be missing, as a clause. */
  partial: string | null;
}

/** Bounds a report whose pages never end. */
export const MOST_FEE_PAGES = 200;

/** The SII's totals leave annulled boletas out. */
export function addUpTo(receipts: readonly ListedFee[], totals: FeeTotals): boolean {
  const valid = receipts.filter(({ annulled }) => !annulled);
  const sumOf = (field: keyof FeeTotals) => valid.reduce((sum, receipt) => sum + (receipt[field] ?? 0), 0);
  return (['gross', 'withheld', 'ownWithheld'] as const).every(
    (field) => !(field in totals) || sumOf(field) === totals[field],
  );
}

/** Why a report is partial by its own account, if it is. */
export function ownShortfall(receipts: readonly ListedFee[], count: number, addsUp: boolean): string | null {
  if (receipts.length !== count) return `el SII anuncia ${count} boletas y entregó ${receipts.length}`;
  return addsUp ? null : 'sus filas no suman su total';
}
