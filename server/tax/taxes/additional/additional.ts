import { addMonths } from '../../../../lib/domain/period.ts';
import { indexCarriedCredit } from '../../engine/carried-credit.ts';
import { monthAt } from '../../engine/facts/facts.ts';
import type { TaxModule } from '../../engine/rules/tax-module.ts';
import { f29, valueIn } from '../../forms/f29/lines.ts';
import { additionalTaxUnderdeclared } from './rules/additional-tax-underdeclared.ts';

/** ILA, on drinks (DL 825 art. 42). */
export const additional: TaxModule = {
  obligation: 'other-taxes',
  rules: [additionalTaxUnderdeclared],
  unfiled: ({ sales, purchases }) =>
    sales && sales.ila > sales.tolerance ? [{ tax: 'ila', pesos: sales.ila - Math.max(0, purchases?.ila ?? 0) }] : [],
  backing({ period, declared, purchases, parameters }, facts) {
    const previous = monthAt(facts, addMonths(period, -1))?.declared;
    const left = previous
      ? indexCarriedCredit(valueIn(previous, f29.ilaCarriedOut), period, { tables: parameters.tables })
      : 0;
    return [[f29.ilaCredits, (purchases?.ila ?? 0) + Math.min(left, valueIn(declared, f29.ilaCarriedIn))]];
  },
};
