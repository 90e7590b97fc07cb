import { z } from 'zod';
import { calendarDate, count, period, pesos } from './scalars.ts';

/** Amounts are null with no return in hand, or with one in doubt. */
export const returnMonth = z.object({
  period,
  /** `undated` was filed, on a day that no record gives. */
  filing: z.enum(['on-time', 'late', 'undated', 'missing', 'unknown']),
  filedOn: calendarDate.nullable(),
  sales: pesos.nullable(),
  vatDue: pesos.nullable(),
  postponed: pesos.nullable(),
  carriedIn: pesos.nullable(),
  carriedOut: pesos.nullable(),
});

/** What the F29s say by themselves, with no register beside them. */
export const returnsSummary = z.object({
  /** Those in which a return was owed, oldest first. */
  months: z.array(returnMonth),
  /** Sales are the PPM's base where every return with sales has one. Else they are worked back from the débito. */
  salesFrom: z.enum(['ppm-base', 'debit']),
  /** The latest months against as many earlier ones: those of a year before, or else those just before. */
  trend: z
    .object({ months: count, against: z.enum(['year-before', 'just-before']), latest: pesos, earlier: pesos })
    .nullable(),
  /** In the SII's words. Null where no source gives them. */
  annotations: z.array(z.object({ date: calendarDate.nullable(), text: z.string() })).nullable(),
});

export type ReturnMonth = z.infer<typeof returnMonth>;
export type ReturnsSummary = z.infer<typeof returnsSummary>;
