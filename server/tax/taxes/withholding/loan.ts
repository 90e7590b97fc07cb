import { type Period, periodYear } from '../../../../lib/domain/period.ts';
import type { FeeReceipt } from '../../records/fees/part.ts';
import { percentOf, sum } from '../../rounding.ts';

/** Percent of a fee, by year. Ley 21.133, transitional rule. */
const FEE_RATES: Record<number, number> = {
  2020: 10.75,
  2021: 11.5,
  2022: 12.25,
  2023: 13,
  2024: 13.75,
  2025: 14.5,
  2026: 15.25,
  2027: 16,
};
const LOAN_PERCENT = 3;
const ROUNDING_PESOS = 2;

/** A boleta states one amount, so the loan's repayment shows only as three points above the year's rate. */
export function loanIn(receipts: readonly FeeReceipt[], part: 'withheld' | 'ownWithheld', period: Period): number {
  const year = periodYear(period);
  const rate = FEE_RATES[year] ?? (year < 2020 ? 10 : 17);
  return sum(receipts, ({ annulled, gross, [part]: withheld = 0 }) => {
    const beyond = withheld - percentOf(gross, rate);
    return !annulled && beyond > 0 && Math.abs(beyond - percentOf(gross, LOAN_PERCENT)) <= ROUNDING_PESOS ? beyond : 0;
  });
}
