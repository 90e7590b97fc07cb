import { z } from 'zod';
import { YEAR_STEPS, YEAR_TICKS } from '../domain/yearly-returns.ts';
import { closingBoard, closingClient, closingSelection } from './closing.ts';
import { calendarDate, count, instant, pesos } from './scalars.ts';
import { yearSummary } from './year.ts';

export const yearTick = z.enum(YEAR_TICKS);

export const yearClient = closingClient.pick({ riskSubjectId: true, name: true, rut: true, ownerId: true }).extend({
  step: z.enum(YEAR_STEPS),
  /** Null while it is being worked out. */
  summary: yearSummary.nullable(),
  /** Of the filed F22, else of a complete estimate: what to pay or, below 0, to get back. Null is unknown. */
  balance: pesos.nullable(),
  dueOn: calendarDate,
  /** `changed` says what differs from what that person saw. Such a tick no longer moves the step. */
  ticks: z.array(z.object({ tick: yearTick, by: z.string(), at: instant, changed: z.string().nullable() })),
  tickable: z.array(yearTick),
});

export const yearBoard = closingBoard.omit({ period: true, clients: true }).extend({
  year: count,
  /** By name, without those that had no activities at the year's end. */
  clients: z.array(yearClient),
});

export const yearSelection = closingSelection.omit({ period: true });

/** `balance` is the one that the person saw. If it has changed since, the reply is a 409. */
export const yearTickRequest = z.object({ balance: pesos.nullable().optional() });

export type YearClient = z.infer<typeof yearClient>;
export type YearBoard = z.infer<typeof yearBoard>;
