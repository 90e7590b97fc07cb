import type { Payment } from '../../../../lib/contracts/assessment.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { addMonths } from '../../../../lib/domain/period.ts';
import { f29, valueIn } from '../../forms/f29/lines.ts';
import type { TaxpayerRecords } from '../../records/taxpayer-records.ts';
import { f29Deadline } from '../deadline.ts';
import type { Parameters } from '../parameters/parameters.ts';
import type { Month } from './month.ts';

/** Each month's postponed IVA, due with the return of two months later (DL 825 art. 64). */
export const postponementsOf = (
  months: readonly Month[],
  profile: TaxpayerRecords['profile'],
  asOf: CalendarDate,
  parameters: Parameters,
): Payment[] =>
  months.flatMap(({ period, declared }) => {
    const amount = declared ? valueIn(declared, f29.postponed) : 0;
    if (amount <= 0) return [];
    const dueOn = f29Deadline(addMonths(period, 2), profile.day20, parameters);
    return { period, amount, dueOn, state: asOf > dueOn ? 'unconfirmed' : 'not-due' };
  });
