import type { F29State } from '../../../../lib/contracts/assessment.ts';
import { type CalendarDate, dayOfPeriod, periodOf } from '../../../../lib/domain/calendar-date.ts';
import { addMonths, type Period } from '../../../../lib/domain/period.ts';
import { isCompanyRut, type Rut } from '../../../../lib/domain/rut.ts';
import type { TaxCategory, TaxpayerProfile } from '../../../../lib/domain/taxpayer-profile.ts';
import { businessDayFrom } from '../../engine/period.ts';
import type { Parameters } from '../../parameters/parameters.ts';

type Profile = Partial<TaxpayerProfile> & { rut?: Rut };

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

/** Null for a natural person of whom no source says. */
export const categoryOf = ({ rut, category }: Profile): TaxCategory | null =>
  rut && isCompanyRut(rut) ? 'first' : (category ?? (rut ? null : 'first'));

/** What a month's records show; false where they are not in hand. */
export interface MonthSigns {
  hasDebit: boolean;
  /** Its débito is above its crédito. */
  owesVat: boolean;
  /** Tax withheld from others, or a PPM on its own fees. */
  owesOther?: boolean;
}

export interface F29Due {
  required: boolean;
  /** Its category alone excuses it. */
  secondCategory: boolean;
  /** It is required only of the first category, and the taxpayer's is not known. */
  asksCategory: boolean;
  dueOn: CalendarDate;
  /** Past it the return is late for certain: the 28th, unless there is IVA to pay. */
  lastDay: CalendarDate;
}

/** Whether a month owes an F29, and when. The second category files only what it must hand over (SII Circular 48 of 2004). */
export function f29Due(
  period: Period,
  profile: Profile,
  { hasDebit, owesVat, owesOther }: MonthSigns,
  parameters: Parameters,
): F29Due {
  const dueOn = f29Deadline(period, profile.day20, parameters);
  const active = isActiveIn(period, profile);
  const category = hasDebit || owesOther || !active ? 'first' : categoryOf(profile);
  return {
    required: hasDebit || (active && category !== 'second'),
    secondCategory: category === 'second',
    asksCategory: category === null,
    dueOn,
    lastDay: owesVat ? dueOn : noPaymentDeadline(period),
  };
}

/** Only a source that saw no return after its last day makes one missing. */
export const isMissing = (due: F29Due, absentOn: CalendarDate | null, asOf: CalendarDate): boolean =>
  due.required && !due.asksCategory && absentOn !== null && absentOn > due.lastDay && asOf > due.lastDay;

/** The state of a month with no return in hand. */
export const unfiledState = (due: F29Due, absentOn: CalendarDate | null, asOf: CalendarDate): F29State =>
  due.secondCategory ? 'not-required' : isMissing(due, absentOn, asOf) ? 'missing' : 'unknown';
