import { addMonths } from '../../../../lib/domain/period.ts';
import { valueIn } from '../../engine/form.ts';
import { monthAt } from '../../facts/facts.ts';
import { type MonthlyTax, ON_THE_F29 } from '../../facts/scopes.ts';
import { f29 } from '../../forms/f29/lines.ts';
import { indexCarriedCredit } from '../iva/carried-credit.ts';
import { unfiledDebts } from '../iva/replay/replay.ts';
import { additionalTaxUnderdeclared } from './rules/additional-tax-underdeclared.ts';

/** ILA, on drinks (DL 825 art. 42). */
export const additional: MonthlyTax = {
  ...ON_THE_F29,
  obligation: 'other-taxes',
  rules: [additionalTaxUnderdeclared],
  debts: unfiledDebts(({ sales, purchases }) =>
    sales && sales.ila > sales.tolerance ? [{ tax: 'ila', pesos: sales.ila - Math.max(0, purchases?.ila ?? 0) }] : [],
  ),
  backing({ period, declared, purchases, parameters }, facts) {
    const previous = monthAt(facts, addMonths(period, -1))?.declared;
    const left = previous
      ? indexCarriedCredit(valueIn(previous, f29.ilaCarriedOut), period, { tables: parameters.tables })
      : 0;
    return [[f29.ilaCredits, (purchases?.ila ?? 0) + Math.min(left, valueIn(declared, f29.ilaCarriedIn))]];
  },
};
