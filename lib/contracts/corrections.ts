import { z } from 'zod';
import { calendarDate, charges, period, pesos, taxPeriod } from './scalars.ts';

const codeChange = z.object({
  code: z.string(),
  label: z.string(),
  unit: z.enum(['pesos', 'count', 'percent', 'volume', 'tick']),
  declared: z.number(),
  correct: z.number(),
});

/** One return to file. */
export const plannedReturn = z.object({
  period,
  kind: z.enum(['correction', 'original']),
  /** The whole new form. An absent code is 0, unless it is unknown. */
  codes: z.record(z.string(), z.number()),
  /** In the form's order. An original changes every code that it fills. */
  changes: z.array(codeChange),
  /** The month's determined debts. */
  charges,
  /** Tax that the new form pays beyond `charges`, such as the PPM of the sales that it adds. */
  addedTax: pesos,
  addedSurcharges: pesos,
  /** PPM that the new form adds beyond its debts, and that its year's F22 already collects. Only its surcharges are added. */
  addedCollected: pesos.optional(),
  /** Tax that it declared in the wrong month, and that is asked back once the right one pays it. */
  refund: pesos,
  /** The codes of an original that the records cannot give. */
  unknown: z.array(z.string()),
  complete: z.boolean(),
  /** Why it takes an administrative petition; null where it can be filed online. */
  notOnline: z.string().nullable(),
  notes: z.array(z.string()),
  /** The findings that it resolves. None where it only follows from an earlier month. */
  findingIds: z.array(z.string()),
  prescribesOn: calendarDate,
});

/** What no return resolves, such as paying a giro or correcting a register. */
export const otherStep = z.object({
  findingId: z.string(),
  title: z.string(),
  period: taxPeriod.nullable(),
  amount: pesos,
  text: z.string(),
});

export const corrections = z.object({
  /** In the order in which to file them. */
  returns: z.array(plannedReturn),
  otherSteps: z.array(otherStep),
});

export type PlannedReturn = z.infer<typeof plannedReturn>;
export type Corrections = z.infer<typeof corrections>;
