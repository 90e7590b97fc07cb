import type { TaxModule } from '../../engine/rules/tax-module.ts';
import { f29 } from '../../forms/f29/lines.ts';
import { above } from '../../rounding.ts';
import { advanceVatUnpaid } from './rules/advance-vat-unpaid.ts';
import { feeWithholdingUnpaid } from './rules/fee-withholding-unpaid.ts';
import { retainedVatUnpaid } from './rules/retained-vat-unpaid.ts';
import { wageWithholdingShort } from './rules/wage-withholding-short.ts';
import { backingOf, FEES, WAGES } from './settlement.ts';
import { unseenWithholdings } from './unseen.ts';

/** Other people's taxes, which the taxpayer keeps back and must hand over. */
export const withholding: TaxModule = {
  obligation: 'withholdings',
  rules: [retainedVatUnpaid, advanceVatUnpaid, feeWithholdingUnpaid, wageWithholdingShort],
  unfiled: ({ sales, purchases }) => [
    { tax: 'retained-iva', pesos: purchases ? above(purchases.retainedVat, purchases.tolerance) : 0 },
    { tax: 'advance-iva', pesos: sales ? above(sales.advanceVat, sales.tolerance) : 0 },
  ],
  backing: (month, facts) => [
    [f29.advancePaid, month.purchases?.advanceVat ?? 0],
    ...backingOf(FEES, month, facts),
    ...backingOf(WAGES, month, facts),
  ],
  blindSpots: (facts) => unseenWithholdings(facts).map((text) => ({ topic: 'withholdings', text })),
};
