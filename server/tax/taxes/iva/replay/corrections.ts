import type { Period } from '../../../../../lib/domain/period.ts';
import type { Raised } from '../../../engine/finding.ts';
import type { Line } from '../../../engine/form.ts';
import type { Sheet } from '../../../facts/books.ts';
import { type Hit, vatAt } from '../../../facts/documents/hits.ts';

/** A difference that the replay finds by itself in the figures, and overlooks once its finding is explained. */
export interface Excuses {
  debitGap: number;
  creditExcess: number;
  carriedIn: number;
  carriedOut: number;
  unpaid: number;
  /** 1 where the return's absence is explained. */
  absence: number;
}

/** What a finding does to the replay of its month. */
export type Correction =
  | { kind: 'purchases' | 'sales' | 'late-notes'; hits: readonly Hit[] }
  | { kind: 'credit' | 'unsorted-credit'; amount: number }
  | { kind: 'balance'; line: Line; amount: number }
  | { kind: 'difference'; excuses: Partial<Excuses> };

declare module '../../../engine/finding.ts' {
  interface Reckonings {
    replay: Correction;
  }
}

export interface Adjustment extends Excuses {
  debitRaised: number;
  creditLowered: number;
  /** All of its credit was cut to the taxed share of its sales. */
  apportioned: boolean;
  /** The differences that a determined finding states, which count whatever else might excuse them. */
  certain: Partial<Excuses>;
}

const UNADJUSTED: Adjustment = {
  debitRaised: 0,
  creditLowered: 0,
  apportioned: false,
  certain: {},
  debitGap: 0,
  creditExcess: 0,
  carriedIn: 0,
  carriedOut: 0,
  unpaid: 0,
  absence: 0,
};

/** Each period's adjustment in the first replay (`determined`) or the second (`contingent`). */
export function adjustmentsFor(
  findings: readonly Raised[],
  scope: 'determined' | 'contingent',
): (period: Period) => Adjustment {
  const adjustments = new Map<Period, Adjustment>();
  const lost = new Map<Sheet, Float64Array>();

  /** A document that several rules hit loses the largest of their amounts, once; a purchase, at most its IVA. */
  const newlyLost = ({ sheet, row, amount }: Hit, isPurchase: boolean): number => {
    const losses = lost.get(sheet) ?? new Float64Array(sheet.documents.count);
    lost.set(sheet, losses);
    const before = losses[row] ?? 0;
    const after = Math.max(before, isPurchase ? Math.min(amount, vatAt(sheet.documents, row)) : amount);
    losses[row] = after;
    return after - before;
  };

  for (const { period, correction, explained, class: findingClass } of findings) {
    if (!period || !correction || correction.kind === 'balance' || findingClass === 'signal') continue;
    const adjustment = adjustments.get(period) ?? { ...UNADJUSTED };
    adjustments.set(period, adjustment);
    if (correction.kind === 'difference') {
      if (explained) Object.assign(adjustment, correction.excuses);
      else if (findingClass === 'determined') adjustment.certain = { ...adjustment.certain, ...correction.excuses };
    } else if (!explained && (findingClass === 'determined' || scope === 'contingent')) {
      adjustment.apportioned ||= correction.kind === 'unsorted-credit';
      if ('amount' in correction) adjustment.creditLowered += correction.amount;
      else if (correction.kind !== 'purchases')
        for (const hit of correction.hits) adjustment.debitRaised += newlyLost(hit, false);
      else for (const hit of correction.hits) adjustment.creditLowered += newlyLost(hit, true);
    }
  }
  return (period) => adjustments.get(period) ?? UNADJUSTED;
}
