import { z } from 'zod';
import { calendarDate, count, idParams, period, pesos } from './scalars.ts';

const YEAR_MESSAGE = 'El año debe estar entre 2000 y 2099.';

export const yearParams = idParams.extend({
  year: z.coerce.number(YEAR_MESSAGE).int(YEAR_MESSAGE).min(2000, YEAR_MESSAGE).max(2099, YEAR_MESSAGE),
});

export const yearColumn = z.object({
  key: z.string(),
  title: z.string(),
  unit: z.enum(['pesos', 'factor']),
  /** January to December. Null is unknown. */
  values: z.array(z.number().nullable()),
  /** Of the months known. Null for what does not add up, as a balance, or where no month is known. */
  total: pesos.nullable(),
  /** Every month is known. */
  complete: z.boolean(),
});

export const yearSection = z.object({ title: z.string(), note: z.string(), columns: z.array(yearColumn) });

/** A calendar year's figures, for the F22 and sworn returns of the next. */
export const yearSheet = z.object({
  year: count,
  asOf: calendarDate,
  /** `open` has not ended, or its F29 is not yet due. `inactive` is outside the taxpayer's activity, and counts as 0. */
  months: z.array(z.object({ period, state: z.enum(['due', 'open', 'inactive']) })),
  /** What the yearly returns take from it. Each is a column's total. */
  headlines: z.array(yearColumn.pick({ key: true, title: true, total: true, complete: true })),
  sections: z.array(yearSection),
  missing: z.array(z.object({ title: z.string(), periods: z.array(period) })),
  /** Why the factors may still change; null once November's IPC is known. */
  provisional: z.string().nullable(),
  deadlines: z.array(z.object({ title: z.string(), date: calendarDate, description: z.string() })),
});

/** Those with records, newest first. */
export const yearList = z.object({ years: z.array(count) });

export type YearColumn = z.infer<typeof yearColumn>;
export type YearSection = z.infer<typeof yearSection>;
export type YearSheet = z.infer<typeof yearSheet>;
