import { z } from 'zod';
import { CLOSING_STEPS, TICKED_STEPS } from '../domain/closing-steps.ts';
import { f29State } from './assessment.ts';
import { draftRecord } from './draft.ts';
import { calendarDate, id, instant, period, pesos, rut, singleLine } from './scalars.ts';

export const tickedStep = z.enum(TICKED_STEPS);

/** `amount` is the one that the person saw. */
const tick = z.object({
  step: tickedStep,
  by: z.string(),
  at: instant,
  amount: pesos.nullable(),
  reason: z.string().nullable(),
});

export const closingClient = z.object({
  riskSubjectId: id,
  name: z.string(),
  rut,
  ownerId: id.nullable(),
  f29: f29State,
  step: z.enum(CLOSING_STEPS),
  /** Code 91 of the filed return, else of a complete draft. Here and below, null is unknown. */
  toPay: pesos.nullable(),
  /** What was declared, with whatever the records add to it and nobody has accepted; until it is filed, `toPay`. */
  owed: pesos.nullable(),
  /** Code 91 of the filed return, else the amount at which it was ticked as filed. */
  declared: pesos.nullable(),
  /** What was ticked as paid. */
  paid: pesos.nullable(),
  /** `owed` less `paid`, and never below 0. */
  stillToPay: pesos.nullable(),
  /** How the filed return differs from the records. Below 0, it declares too much or carries too little. */
  difference: z
    .object({
      short: pesos,
      carriedInExcess: pesos,
      accepted: z.object({ by: z.string(), reason: z.string() }).nullable(),
    })
    .nullable(),
  dueOn: calendarDate,
  /** Its deadline has passed, and nothing shows that it was filed or, once filed, that it was paid. */
  late: z.boolean(),
  /** In how many of the client's filed months the draft would have matched. */
  record: draftRecord.nullable(),
  /** What it waits for, or what shows that it is done. */
  note: z.string().nullable(),
  /** What changed since somebody ticked a step, or since it was filed. */
  sentBack: z.string().nullable(),
  /** The ticks that hold, in the order of the steps. */
  ticks: z.array(tick),
  /** Those that no longer do, or were made again. */
  pastTicks: z.array(tick),
  /** What can be ticked now, in the same order. */
  tickable: z.array(tickedStep),
  /** Its draft is being brought up to date, and until then it shows no amount. */
  needsDraft: z.boolean(),
});

/** With no `sample`, the real clients, or the samples where there are only those. */
export const closingQuery = z.object({ period: period.optional(), sample: z.stringbool().optional() });

export const closingBoard = z.object({
  period,
  today: calendarDate,
  sample: z.boolean(),
  /** There are both real clients and samples. */
  hasBoth: z.boolean(),
  members: z.array(z.object({ id, name: z.string() })),
  /** By name, without those that had no activities that month. */
  clients: z.array(closingClient),
});

export const closingSelection = z.object({ period, riskSubjectIds: z.array(id).min(1).max(10_000) });

/** `toPay` and `short` are what the person saw. If either has changed since, the reply is a 409. */
export const tickRequest = z.object({
  toPay: pesos.nullable().optional(),
  short: pesos.optional(),
  /** For `paid`: all that has been paid for the month, where that is not `toPay`. */
  amount: z.int('El monto pagado va en pesos, sin decimales.').min(1, 'Escribe el monto pagado.').optional(),
  /** For `reviewed`, where it accepts a filed return that differs from the records. */
  reason: singleLine(500).optional(),
});

/** For the analyst to copy or open elsewhere. Sereno sends nothing. */
export const clientMessage = z.object({
  subject: z.string(),
  text: z.string(),
  email: z.string().nullable(),
  phone: z.string().nullable(),
});

export type ClosingClient = z.infer<typeof closingClient>;
export type ClosingBoard = z.infer<typeof closingBoard>;
export type ClosingSelection = z.infer<typeof closingSelection>;
export type ClientMessage = z.infer<typeof clientMessage>;
export type TickRequest = z.infer<typeof tickRequest>;

export const paidMarks = z.object({ marks: z.array(z.object({ period, by: z.string(), at: instant })) });

export type PaidMarks = z.infer<typeof paidMarks>;
export type PaidMark = PaidMarks['marks'][number];
