import type { FeeBook } from '../../../../lib/domain/books.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import type { Rut } from '../../../../lib/domain/rut.ts';

export interface FeeAmounts {
  gross: number;
  /** By the payer, as the boleta states it. */
  withheld: number;
  paid: number;
}

/** A boleta de honorarios, or de terceros. */
export interface FeeReceipt extends FeeAmounts {
  /** Its line in a file, or its place in the SII's reply. */
  line: number;
  folio: number;
  date: CalendarDate;
  /** Who did the work; in `fees-issued`, who pays for it. */
  rut: Rut;
  name: string;
  /** One that is objected to, or whose annulment is pending, is not annulled. */
  annulled: boolean;
  /** Only in `fees-issued`: what the issuer must pay itself, as its payer withheld nothing. */
  ownWithheld?: number;
}

/** One month's report. No receipts means a month known to have none. */
export interface FeesPart {
  kind: 'fees';
  /** Each has a part of its own, so that an uploaded report of boletas received leaves the fetched de terceros in place. */
  book: FeeBook;
  period: Period;
  receipts: FeeReceipt[];
  /** Why some receipts may be missing or misread, as a clause in Spanish: `sus filas no suman su total`. */
  partial: string | null;
}

export const FEE_AMOUNTS = ['gross', 'withheld', 'paid'] as const;

/** Annulled ones aside, as in the SII's own totals. */
export function feeSums(receipts: readonly FeeReceipt[]): FeeAmounts {
  const sums = { gross: 0, withheld: 0, paid: 0 };
  for (const receipt of receipts)
    if (!receipt.annulled) for (const amount of FEE_AMOUNTS) sums[amount] += receipt[amount];
  return sums;
}

/** What a person owes on the boletas that it issued: codes 152 and 157 of its own F29. */
export const ownWithheldIn = (receipts: readonly FeeReceipt[]): number =>
  receipts.reduce((sum, { annulled, ownWithheld = 0 }) => sum + (annulled ? 0 : ownWithheld), 0);
