import { formatDate } from '../../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import { TAXES } from '../../../../lib/domain/taxes.ts';
import type { Owed } from '../../engine/debts.ts';
import type { Findings } from '../../engine/finding.ts';
import type { Facts } from '../../facts/facts.ts';
import { type MonthlyTax, ON_THE_F29 } from '../../facts/scopes.ts';
import { billedIn, type Giros, girosOf } from './facts.ts';
import { giroUnpaid } from './rules/giro-unpaid.ts';

function unseen(giros: Giros | null): string | null {
  if (!giros) return 'los pagos de los F29 y los giros pendientes';
  if (giros.partial) return `parte de los giros (${giros.partial})`;
  return giros.outdated ? `los giros y pagos desde la última tabla, del ${formatDate(giros.seenOn)}` : null;
}

/** A giro of the F29 and its month's determined tax count once: the giro whole, and of the tax what exceeds it. */
function countOnce(owed: Owed[], facts: Facts, findings: Findings): Owed[] {
  if (!girosOf(facts)) return owed;
  const left = new Map<Period, number>();
  return TAXES.flatMap((tax) => owed.filter((debt) => debt.tax === tax)).map((debt) => {
    if (debt.tax === 'giro' || debt.class !== 'determined' || debt.pesos <= 0) return debt;
    const billed = left.get(debt.period) ?? billedIn(debt.period, facts, findings);
    left.set(debt.period, Math.max(0, billed - debt.pesos));
    return { ...debt, pesos: Math.max(0, debt.pesos - billed) };
  });
}

/** What the SII has already billed. A return that was filed and not paid ends here too. */
export const giros: MonthlyTax = {
  ...ON_THE_F29,
  obligation: 'payments',
  rules: [giroUnpaid],
  settle: countOnce,
  blindSpots(facts) {
    const text = unseen(girosOf(facts));
    return text ? [{ topic: 'payments', text }] : [];
  },
};
