import { z } from 'zod';
import { debt } from './assessment.ts';
import { charges } from './charges.ts';
import { corrections, otherStep } from './corrections.ts';
import { calendarDate, pesos } from './scalars.ts';

const percent = z.number().min(0).max(100);

/** The percentages of interest and of fines that are waived. */
export const waiver = z.object({ interest: percent, fines: percent });

/** The most that Ley 21.850 could waive. Its terms come from a secondary source. */
const relief = z.object({
  until: calendarDate,
  /** The part of the cost that it may cover. */
  covered: charges,
  /** The whole cost under each of its options. */
  cash: z.object({ waiver, total: pesos }),
  agreement: z.object({ waiver, total: pesos, downPayment: pesos, mostInstalments: z.number() }),
});

/** The plan for some picked findings, priced on a payment date. */
export const correctionPlan = corrections.extend({
  asOf: calendarDate,
  paidOn: calendarDate,
  /** The contingent findings that can be ticked in. */
  optional: z.array(otherStep.omit({ text: true }).extend({ picked: z.boolean() })),
  debts: z.array(debt),
  cost: z.object({
    voluntary: charges,
    waived: charges,
    audit: charges,
    waiting: z.array(z.object({ months: z.number(), on: calendarDate, charges })),
    relief: relief.nullable(),
    /** A table ran out before `paidOn`. The cost of waiting always assumes the last known values. */
    provisional: z.boolean(),
  }),
});

export type Waiver = z.infer<typeof waiver>;
export type CorrectionPlan = z.infer<typeof correctionPlan>;
