import type { ReturnMonth } from '../../../../lib/contracts/returns-summary.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { noPaymentDeadline } from '../../engine/deadline.ts';
import { type FiledReturn, isCorrection, originalFilingDate } from '../../engine/facts/filings.ts';
import type { Month } from '../../engine/facts/month.ts';
import { f29, valueIn } from '../../forms/f29/lines.ts';

type Punctuality =
  | { filing: Exclude<ReturnMonth['filing'], 'late'> }
  | { filing: 'late'; original: FiledReturn; filedOn: CalendarDate; limit: CalendarDate };

/** A return with nothing to pay has until the 28th, so past the deadline only the original itself can tell. */
export function punctualityOf({ period, returns, deadline, f29: state }: Month): Punctuality {
  if (state !== 'filed') return { filing: state };
  const original = returns.find((filed) => !isCorrection(filed));
  const filedOn = originalFilingDate(returns);
  if (filedOn && filedOn <= deadline) return { filing: 'on-time' };
  if (!filedOn || !original || original.doubt) return { filing: 'undated' };
  const limit = valueIn(original, f29.toPay) > 0 ? deadline : noPaymentDeadline(period);
  return filedOn <= limit ? { filing: 'on-time' } : { filing: 'late', original, filedOn, limit };
}
