import { z } from 'zod';
import { OUTDATED_REASONS } from '../domain/outdated.ts';
import { TAXES } from '../domain/taxes.ts';
import { calendarDate, count, period, pesos } from './scalars.ts';

/** Empty while an assessment still holds. */
export const outdatedReasons = z.array(z.enum(OUTDATED_REASONS));

/** Determined totals. An assessment that predates the split names only IVA, and leaves the rest unnamed. */
export const exposureByTax = z.partialRecord(z.enum(TAXES), pesos);

/**
 * A client's most pressing F29: an overdue one of any month, or else that of the month that has ended.
 * - `due`: seen unfiled, with time left. `due-without-payment`: only a return with nothing to pay still has time.
 * - `overdue`: seen unfiled after its last day. `unconfirmed`: seen unfiled before it, and not looked at since.
 */
export const filing = z.object({
  state: z.enum(['filed', 'due', 'due-without-payment', 'overdue', 'unconfirmed', 'unknown', 'not-required']),
  period,
  /** The deadline that is running, or for `unconfirmed` the one that passed. */
  dueOn: calendarDate.nullable(),
  /** How many months are overdue. */
  overdue: count,
  /** "Al día": every return whose deadline has passed is filed, as far as the records go. */
  upToDate: z.boolean(),
});

/** The last month that its records cover, and how many have ended since. */
export const covered = z.object({ period, monthsSince: count });

export type ExposureByTax = z.infer<typeof exposureByTax>;
export type Filing = z.infer<typeof filing>;
export type Covered = z.infer<typeof covered>;
