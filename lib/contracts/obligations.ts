import { z } from 'zod';
import { OBLIGATION_STATES, OBLIGATIONS } from '../domain/obligations.ts';
import { calendarDate, taxPeriod } from './scalars.ts';

export const obligationStatus = z.object({
  obligation: z.enum(OBLIGATIONS),
  /** What was checked only in part is not checked. */
  state: z.enum(OBLIGATION_STATES),
  summary: z.string(),
  /** The last month checked. Null where it does not go by months, or none was. */
  through: taxPeriod.nullable(),
  /** The date of what it rests on, else the cut-off. */
  date: calendarDate,
  /** What would check the rest of it. */
  toCheck: z.string().nullable(),
});

export type ObligationStatus = z.infer<typeof obligationStatus>;
