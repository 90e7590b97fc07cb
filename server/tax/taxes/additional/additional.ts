import { valueIn } from '../../engine/form.ts';
import { checked } from '../../engine/unchecked.ts';
import { type MonthlyTax, ON_THE_F29 } from '../../facts/scopes.ts';
import { f29 } from '../../forms/f29/lines.ts';
import { shortOfSales } from '../charged-on-sales.ts';
import { unfiledDebts } from '../iva/replay/replay.ts';
import { additionalTaxUnderdeclared } from './rules/additional-tax-underdeclared.ts';

/** ILA, on drinks (DL 825 art. 42). */
export const additional: MonthlyTax = {
  ...ON_THE_F29,
  obligation: 'other-taxes',
  rules: [additionalTaxUnderdeclared],
  debts: unfiledDebts(({ sales, purchases }) =>
    sales && purchases && sales.ila > sales.tolerance
      ? [{ tax: 'ila', pesos: sales.ila - Math.max(0, purchases.ila) }]
      : [],
  ),
  sections: [f29.luxury.section, f29.ilaDebits.section, f29.buildersCredit.section],
  backing: ({ declared, sales, purchases }) => [
    ...(sales?.ila ? checked(f29.ilaCreditNotesIssued, f29.ilaTillCreditNotes) : []),
    // These two answer for themselves.
    [
      f29.ilaCredits,
      (purchases?.ila ?? 0) + valueIn(declared, f29.ilaCarriedIn) + valueIn(declared, f29.ilaRefundRepaid),
    ],
  ],
  saved: (month, facts) => shortOfSales([f29.luxury, f29.pyrotechnics, f29.jewelleryDebit], month, facts),
};
