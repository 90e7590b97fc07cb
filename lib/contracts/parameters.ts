import { z } from 'zod';
import { calendarDate, id, instant } from './scalars.ts';

export const parameterTable = z.enum(['utm', 'ipc', 'uf', 'interest', 'holidays', 'vat-rate']);

/**
 * `key` is a month for `utm`, `ipc` (index, 2023 = 100), `uf` (month's end) and
 * `vat-rate` (percent); a semester's first month for `interest` (annual percent); a date for `holidays`, with value 1.
 */
export const parameterValue = z.object({
  table: parameterTable,
  key: z.string().max(10),
  value: z.number().positive('El valor debe ser mayor que cero.'),
  source: z.string().trim().min(1, 'Indica la fuente del valor.').max(300),
});

/** A value far from its neighbours or from its date is a 409 `needs-confirmation`, until it is sent with `replace`. */
export const addParameterRequest = parameterValue.extend({ replace: z.boolean().optional() });

/** The value that a table needs next, and where to find it. */
const nextValue = z.object({
  /** Its month, semester or year, in words. */
  label: z.string(),
  publishedBy: calendarDate,
  neededOn: calendarDate,
  publisher: z.string(),
  url: z.string(),
  note: z.string().optional(),
});

export const parameterList = z.object({
  tables: z.array(
    z.object({
      table: parameterTable,
      title: z.string(),
      source: z.string(),
      lastKey: z.string(),
      lastValue: z.number(),
      /** The key that follows `lastKey`; null for a table with no fixed step. */
      nextKey: z.string().nullable(),
      /** An assessment dated today needs a value that it lacks. */
      exhausted: z.boolean(),
      /** Null for a table that never runs out. */
      next: nextValue.nullable(),
      /** The day on which its next value was needed has come. */
      stalled: z.boolean(),
      /** Its last value is an IPC derived from the UTM. */
      derived: z.boolean(),
      added: z.array(parameterValue.extend({ id, by: z.string(), at: instant })),
    }),
  ),
});

export type ParameterTable = z.infer<typeof parameterTable>;
export type NextValue = z.infer<typeof nextValue>;
export type ParameterValue = z.infer<typeof parameterValue>;
export type ParameterList = z.infer<typeof parameterList>;
