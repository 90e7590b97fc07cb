import type { FeeAmounts, FeeReceipt } from './part.ts';

export const FEE_AMOUNTS = ['gross', 'withheld', 'paid'] as const;

/** Annulled ones aside, as in the SII's own totals. */
export function feeSums(receipts: readonly FeeReceipt[]): FeeAmounts {
  const sums = { gross: 0, withheld: 0, paid: 0 };
  for (const receipt of receipts)
    if (!receipt.annulled) for (const amount of FEE_AMOUNTS) sums[amount] += receipt[amount];
  return sums;
}
