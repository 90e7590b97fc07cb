import { z } from 'zod';
import { debt } from './assessment.ts';
import { corrections, otherStep, plannedReturn } from './corrections.ts';
import { calendarDate, charges, count, pesos } from './scalars.ts';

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

/** A step of an earlier plan whose return has arrived. */
const filedStep = plannedReturn.pick({ period: true, kind: true }).extend({ filedOn: calendarDate.nullable() });

/** The plan for some picked findings, priced on a payment date. */
export const correctionPlan = corrections.extend({
  asOf: calendarDate,
  paidOn: calendarDate,
  waiver,
  /** With none, an empty plan says nothing. */
  monthsCompared: count,
  filed: z.array(filedStep),
  /** Names the codes of its forms, in the form's order. */
  boxes: z.array(plannedReturn.shape.changes.element.pick({ code: true, label: true, unit: true })),
  /** The contingent findings that can be ticked in. */
  optional: z.array(otherStep.omit({ text: true }).extend({ picked: z.boolean() })),
  debts: z.array(debt),
  /** What a corrected F22 pays beyond its debts: code 39. */
  alsoPaid: z.array(debt),
  cost: z.object({
    /** All that the plan asks to pay: its debts, and what its returns add. */
    voluntary: charges,
    waived: charges,
    audit: charges,
    waiting: z.array(z.object({ months: z.number(), on: calendarDate, charges })),
    /** The whole cost under the most that the SII's scale could waive, by one secondary source. */
    scale: pesos.nullable(),
    relief: relief.nullable(),
    /** A table ran out before `paidOn`. The cost of waiting always assumes the last known values. */
    provisional: z.boolean(),
  }),
});

const OUT_OF_RANGE = 'La condonación debe ser un porcentaje de 0 a 100.';
const waivedPercent = z.coerce.number(OUT_OF_RANGE).min(0, OUT_OF_RANGE).max(100, OUT_OF_RANGE).default(0);

/** It is planned on today's records. */
export const planQuery = z.object({
  /** Today by default. */
  paidOn: calendarDate.regex(/^20/, 'La fecha de pago debe ser anterior al año 2100.').optional(),
  /** Ids of contingent findings, with commas between. One that is no longer open is passed over. */
  picked: z.string().optional(),
  waivedInterest: waivedPercent,
  waivedFines: waivedPercent,
});

/** What a plan asked of a month. */
export interface EarlierStep extends Pick<FiledStep, 'period' | 'kind'> {
  changes: { code: string; declared: number; correct: number }[];
}

export type PlanQuery = z.infer<typeof planQuery>;
export type FiledStep = z.infer<typeof filedStep>;
export type Waiver = z.infer<typeof waiver>;
export type CorrectionPlan = z.infer<typeof correctionPlan>;
