import { z } from 'zod';
import { isCalendarDate } from '../domain/calendar-date.ts';
import { PERIOD_PATTERN } from '../domain/period.ts';
import { readRut } from '../domain/rut.ts';

export const id = z.string().min(1).max(100);

export const idParams = z.object({ id });

export const rut = z.string().meta({ example: '76900101-8' });

/** A taxpayer's RUT in any printed form, turned into `76900101-8`. */
export const rutInput = z
  .string()
  .max(40)
  .transform((text, context) => {
    const reading = readRut(text);
    if (reading.ok) return reading.rut;
    context.addIssue({ code: 'custom', message: reading.message });
    return z.NEVER;
  });

export const period = z.string().regex(PERIOD_PATTERN, 'El período debe tener la forma AAAA-MM.');

/** A month, or the year of an F22's income. */
export const taxPeriod = z.union([period, z.string().regex(/^\d{4}$/)]);

export const calendarDate = z.string().refine(isCalendarDate, 'La fecha debe existir y tener la forma AAAA-MM-DD.');

/** ISO 8601, in UTC. */
export const instant = z.string().meta({ format: 'date-time' });

/** One line of text that a database can hold. */
export const singleLine = (longest: number) =>
  z
    .string()
    .overwrite((text) => text.replace(/[\p{Cc}\p{Cs}\s]+/gu, ' ').trim())
    .max(longest, `El texto admite hasta ${longest} caracteres.`);

export const pesos = z.number();

export const count = z.number().int();

export const pageNumber = z.coerce.number().int().min(1).max(1_000_000).default(1);

export const pageSize = (byDefault: number) => z.coerce.number().int().min(1).max(1000).default(byDefault);

/** Asks for only the leading findings of a large run: see `abridge`. */
export const abridgedQuery = z.object({ abridged: z.stringbool().default(false) });

export const messageReply = z.object({ message: z.string() });

/** Every 4xx and 5xx. Some add fields, such as the `id` of a duplicate. */
export const errorReply = z.looseObject({ message: z.string(), code: z.string() });

/** A row or file that could not be read. `line` is null where the whole file is at fault. */
export const problem = z.object({ line: count.nullable(), message: z.string() });

export type Problem = z.infer<typeof problem>;

export const charges = z.object({ tax: pesos, indexation: pesos, interest: pesos, fines: pesos, total: pesos });
