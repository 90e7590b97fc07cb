import type { Payment } from '../../../../lib/contracts/assessment.ts';
import { type CalendarDate, periodOf } from '../../../../lib/domain/calendar-date.ts';
import { f29, valueIn } from '../../forms/f29/lines.ts';
import type { TaxpayerRecords } from '../../records/taxpayer-records.ts';
import { postponedDeadline } from '../deadline.ts';
import type { Parameters } from '../parameters/parameters.ts';
import type { SeenGiro } from './giros.ts';
import type { Month } from './month.ts';

/** A month may have other giros, such as a correction's, which fall due at other times. Of several, the largest balance. */
const giroOf = ({ period, dueOn }: Pick<Payment, 'period' | 'dueOn'>, giros: readonly SeenGiro[]) =>
  giros
    .filter((giro) => giro.period === period && (giro.form ?? 29) === 29 && periodOf(giro.dueOn) === periodOf(dueOn))
    .sort((a, b) => b.balance - a.balance)[0];

/** Each month's postponed IVA. */
export const postponementsOf = (
  months: readonly Month[],
  { profile, markedPaid = [] }: TaxpayerRecords,
  giros: readonly SeenGiro[],
  asOf: CalendarDate,
  parameters: Parameters,
): Payment[] =>
  months.flatMap(({ period, declared }) => {
    const amount = declared ? valueIn(declared, f29.postponed) : 0;
    if (amount <= 0) return [];
    const dueOn = postponedDeadline(period, profile.day20, parameters);
    const giro = giroOf({ period, dueOn }, giros);
    // The SII's word that it is overdue outranks an analyst's mark.
    const paid = giro?.balance === 0 || (markedPaid.includes(period) && !giro?.overdue);
    const state = paid ? 'paid' : asOf > dueOn || giro?.overdue ? 'unconfirmed' : 'not-due';
    if (!giro) return { period, amount, dueOn, state };
    const { folio, balance, seenOn, overdue } = giro;
    return { period, amount, dueOn, state, giro: { folio, balance, seenOn, overdue } };
  });
