import { formatDate } from '../../../../lib/domain/calendar-date.ts';
import type { Giros } from '../../engine/facts/giros.ts';
import type { TaxModule } from '../../engine/rules/tax-module.ts';
import { giroUnpaid } from './rules/giro-unpaid.ts';

function unseen(giros: Giros | null): string | null {
  if (!giros) return 'los pagos de los F29 y los giros pendientes';
  if (giros.partial) return `parte de los giros (${giros.partial})`;
  return giros.outdated ? `los giros y pagos desde la última tabla, del ${formatDate(giros.seenOn)}` : null;
}

/** What the SII has already billed. A return that was filed and not paid ends here too. */
export const giros: TaxModule = {
  obligation: 'payments',
  rules: [giroUnpaid],
  blindSpots(facts) {
    const text = unseen(facts.giros);
    return text ? [{ topic: 'payments', text }] : [];
  },
};
