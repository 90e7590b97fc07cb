import { valueIn } from '../../engine/form.ts';
import type { Filed } from '../../engine/period.ts';
import { CHECKED } from '../../engine/unchecked.ts';
import type { Facts } from '../../facts/facts.ts';
import type { Month } from '../../facts/month.ts';
import { formatMonths, type MonthlyTax, ON_THE_F29 } from '../../facts/scopes.ts';
import { f29 } from '../../forms/f29/lines.ts';
import { above } from '../../rounding.ts';
import { shortOfSales } from '../charged-on-sales.ts';
import { unfiledDebts } from '../iva/replay/replay.ts';
import { advanceVatUnpaid } from './rules/advance-vat-unpaid.ts';
import { feeWithholdingUnpaid } from './rules/fee-withholding-unpaid.ts';
import { retainedVatUnpaid } from './rules/retained-vat-unpaid.ts';
import { wageWithholdingShort } from './rules/wage-withholding-short.ts';
import { awaitedIn, backingOf, FEES, pendingIn, settle, WAGES, type Withholding } from './settlement.ts';

function unseenOf(withholding: Withholding, facts: Facts): string[] {
  const entries = settle(withholding, facts);
  const unreported = facts.months.filter((month) => month.f29 === 'filed' && !entries.has(month.period));
  const { name } = withholding;
  return [
    ...(unreported.length > 0 ? [`las retenciones de ${name} de ${formatMonths(unreported)}`] : []),
    ...awaitedIn(withholding, facts),
  ];
}

/** What the fee reports and payroll books in hand leave unchecked, as noun phrases. */
function unseenWithholdings(facts: Facts): string[] {
  const never = [FEES, WAGES].filter((withholding) => settle(withholding, facts).size === 0);
  return [
    ...(never.length > 0 ? [`las retenciones ${never.map(({ name }) => `de ${name}`).join(' y ')}`] : []),
    ...[FEES, WAGES].flatMap((withholding) => (never.includes(withholding) ? [] : unseenOf(withholding, facts))),
  ];
}

/** Where nothing is retained on balance no rule runs, and code 736 may undo only what the register undoes. */
function retainedOnNotes({ purchases, declared }: Month & { declared: Filed }): number {
  if (!purchases) return 0;
  const retained = valueIn(declared, f29.fullyRetained) + valueIn(declared, f29.partlyRetained);
  return purchases.retainedVat > 0 ? CHECKED : retained - purchases.retainedVat;
}

/** Other people's taxes, which the taxpayer keeps back and must hand over. */
export const withholding: MonthlyTax = {
  ...ON_THE_F29,
  obligation: 'withholdings',
  rules: [retainedVatUnpaid, advanceVatUnpaid, feeWithholdingUnpaid, wageWithholdingShort],
  debts: unfiledDebts(({ sales, purchases }) => [
    { tax: 'retained-iva', pesos: purchases ? above(purchases.retainedVat, purchases.tolerance) : 0 },
    { tax: 'advance-iva', pesos: sales ? above(sales.advanceVat, sales.tolerance) : 0 },
  ]),
  sections: [f29.feesWithheld.section, f29.retainedDue.section],
  saved: (month, facts) => [
    ...shortOfSales([f29.marginRetained], month, facts),
    ...pendingIn(FEES, month, facts),
    ...pendingIn(WAGES, month, facts),
  ],
  backing: (month, facts) => [
    [f29.retainedOnCreditNotes, retainedOnNotes(month)],
    [f29.advancePaid, month.purchases?.advanceVat ?? 0],
    ...backingOf(FEES, month, facts),
    ...backingOf(WAGES, month, facts),
  ],
  blindSpots: (facts) => unseenWithholdings(facts).map((text) => ({ topic: 'withholdings', text })),
};
