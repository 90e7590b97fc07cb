import { z } from 'zod';
import { CLOSING_STEPS, TICKED_STEPS } from '../domain/closing-steps.ts';
import { f29State } from './assessment.ts';
import { calendarDate, id, instant, period, pesos, rut } from './scalars.ts';

export const tickedStep = z.enum(TICKED_STEPS);

export const closingClient = z.object({
  riskSubjectId: id,
  name: z.string(),
  rut,
  ownerId: id.nullable(),
  f29: f29State,
  step: z.enum(CLOSING_STEPS),
  /** Of the filed return, else of a complete draft. Null is unknown. */
  toPay: pesos.nullable(),
  dueOn: calendarDate,
  /** What it waits for, or what shows that it is done. */
  note: z.string().nullable(),
  /** Why a step that somebody ticked no longer holds. */
  sentBack: z.string().nullable(),
  /** The ticks that hold, in the order of the steps. */
  ticks: z.array(z.object({ step: tickedStep, by: z.string(), at: instant })),
  /** What can be ticked now, in the same order. */
  tickable: z.array(tickedStep),
  /** Its records are newer than its draft: POST /api/closing/drafts brings it up to date. */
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

/** `toPay` is the amount that the person saw. If it has changed since, the reply is a 409. */
export const tickRequest = z.object({ toPay: pesos.nullable().optional() });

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
