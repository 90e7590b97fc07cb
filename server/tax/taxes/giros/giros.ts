import { formatDate } from '../../../../lib/domain/calendar-date.ts';
import { type MonthlyTax, ON_THE_F29 } from '../../facts/scopes.ts';
import { type Giros, girosOf } from './facts.ts';
import { giroUnpaid } from './rules/giro-unpaid.ts';

function unseen(giros: Giros | null): string | null {
  if (!giros) return 'los pagos de los F29 y los giros pendientes';
  if (giros.partial) return `parte de los giros (${giros.partial})`;
  return giros.outdated ? `los giros y pagos desde la última tabla, del ${formatDate(giros.seenOn)}` : null;
}

/** What the SII has already billed. A return that was filed and not paid ends here too. */
export const giros: MonthlyTax = {
  ...ON_THE_F29,
  obligation: 'payments',
  rules: [giroUnpaid],
  blindSpots(facts) {
    const text = unseen(girosOf(facts));
    return text ? [{ topic: 'payments', text }] : [];
  },
};
