import type { TaxModule } from '../../engine/rules/tax-module.ts';
import { f29 } from '../../forms/f29/lines.ts';
import { above } from '../../rounding.ts';
import { advanceVatUnpaid } from './rules/advance-vat-unpaid.ts';
import { retainedVatUnpaid } from './rules/retained-vat-unpaid.ts';

/** Other people's taxes, which the taxpayer keeps back and must hand over. */
export const withholding: TaxModule = {
  rules: [retainedVatUnpaid, advanceVatUnpaid],
  unfiled: ({ sales, purchases }) => [
    { tax: 'retained-iva', pesos: purchases ? above(purchases.retainedVat, purchases.tolerance) : 0 },
    { tax: 'advance-iva', pesos: sales ? above(sales.advanceVat, sales.tolerance) : 0 },
  ],
  backing: ({ purchases }) => [[f29.advancePaid, purchases?.advanceVat ?? 0]],
  blindSpots: () => [{ topic: 'withholdings', text: 'las retenciones de honorarios y de sueldos' }],
};
