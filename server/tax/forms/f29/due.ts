import { type CalendarDate, dayOfPeriod, periodOf } from '../../../../lib/domain/calendar-date.ts';
import { addMonths, type Period } from '../../../../lib/domain/period.ts';
import type { TaxpayerProfile } from '../../../../lib/domain/taxpayer-profile.ts';
import { businessDayFrom } from '../../engine/period.ts';
import type { Parameters } from '../../parameters/parameters.ts';

type Profile = Partial<TaxpayerProfile>;

/** The 20th of the next month, or the 12th where `day20` is known to be false, moved on to a business day. */
export const f29Deadline = (period: Period, day20: boolean | null | undefined, parameters: Parameters): CalendarDate =>
  businessDayFrom(dayOfPeriod(addMonths(period, 1), day20 === false ? 12 : 20), parameters);

/** Postponed IVA is due with the return of two months later (DL 825 art. 64). */
export const postponedDeadline = (
  period: Period,
  day20: boolean | null | undefined,
  parameters: Parameters,
): CalendarDate => f29Deadline(addMonths(period, 2), day20, parameters);

/** The deadline of a return with nothing to pay. The SII moves it for no holiday. */
export const noPaymentDeadline = (period: Period): CalendarDate => dayOfPeriod(addMonths(period, 1), 28);

export const precedesActivity = (period: Period, { startOfActivities }: Profile): boolean =>
  !!startOfActivities && period < periodOf(startOfActivities);

/** A término de giro older than the start of activities belongs to an earlier life of the same RUT. */
export const closingPeriod = ({ startOfActivities, endOfActivities }: Profile): Period | null =>
  endOfActivities && endOfActivities >= (startOfActivities ?? '') ? periodOf(endOfActivities) : null;

export const isActiveIn = (period: Period, profile: Profile): boolean =>
  !precedesActivity(period, profile) && period <= (closingPeriod(profile) ?? period);

/** What a month's registers show; false where they are not in hand. */
export interface MonthSigns {
  hasDebit: boolean;
  /** Its débito is above its crédito. */
  owesVat: boolean;
}

export interface F29Due {
  required: boolean;
  dueOn: CalendarDate;
  /** Past it the return is late for certain: the 28th, unless there is IVA to pay. */
  lastDay: CalendarDate;
}

/** Whether a month owes an F29, and when. */
export function f29Due(
  period: Period,
  profile: Profile,
  { hasDebit, owesVat }: MonthSigns,
  parameters: Parameters,
): F29Due {
  const dueOn = f29Deadline(period, profile.day20, parameters);
  return {
    required: hasDebit || isActiveIn(period, profile),
    dueOn,
    lastDay: owesVat ? dueOn : noPaymentDeadline(period),
  };
}

/** Only a source that saw no return after its last day makes one missing. */
export const isMissing = ({ required, lastDay }: F29Due, absentOn: CalendarDate | null, asOf: CalendarDate): boolean =>
  required && absentOn !== null && absentOn > lastDay && asOf > lastDay;
