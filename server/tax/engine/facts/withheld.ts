import { type CalendarDate, periodOf } from '../../../../lib/domain/calendar-date.ts';
import { formatCount } from '../../../../lib/domain/pesos.ts';
import type { FeeAmounts, FeesPart } from '../../records/fees/part.ts';
import { feeSums } from '../../records/fees/sums.ts';
import type { Sourced } from '../../records/parts.ts';
import type { PayrollPart } from '../../records/payroll/part.ts';

export interface MonthFees extends FeeAmounts {
  reports: Sourced<FeesPart>[];
}

/** What a month's records say was withheld from other people's income. */
export interface Withheld {
  /** Null unless the report of boletas received is in hand, and neither it nor that of boletas de terceros is partial. */
  fees: MonthFees | null;
  /** Null unless the book is whole. */
  payroll: Sourced<PayrollPart> | null;
  /** Why one in hand is partial, in Spanish. */
  withheldFlaws: Record<'fees' | 'payroll', string[]>;
}

const FEE_BOOK_LABELS = { 'fees-received': 'Boletas de honorarios', 'fees-third-party': 'Boletas de terceros' };

function flawOf({ book, period, partial, origin }: Sourced<FeesPart>, asOf: CalendarDate): string[] {
  const early = periodOf(origin.obtainedOn ?? asOf) <= period;
  const flaw = partial ?? (early && 'el informe se obtuvo antes de que terminara el mes');
  return flaw ? [`${FEE_BOOK_LABELS[book]} incompletas: ${flaw}.`] : [];
}

/** `parts` are the current parts of one month. */
export function collectWithheld(parts: readonly Sourced[], asOf: CalendarDate): Withheld {
  const reports = parts.filter((part) => part.kind === 'fees').sort((a, b) => a.book.localeCompare(b.book));
  const feeFlaws = reports.flatMap((report) => flawOf(report, asOf));
  const whole = feeFlaws.length === 0 && reports.some(({ book }) => book === 'fees-received');
  const payroll = parts.find((part) => part.kind === 'payroll');
  const unreadable = payroll?.unreadableRows ?? 0;
  const payrollFlaw = `Libro de Remuneraciones incompleto: hay ${formatCount(unreadable, 'fila ilegible', 'filas ilegibles')}.`;
  return {
    fees: whole ? { ...feeSums(reports.flatMap(({ receipts }) => receipts)), reports } : null,
    payroll: payroll && unreadable === 0 ? payroll : null,
    withheldFlaws: { fees: feeFlaws, payroll: unreadable > 0 ? [payrollFlaw] : [] },
  };
}
