import { z } from 'zod';
import { MOST_LISTED_RUTS } from '../domain/upload-limits.ts';
import { listedDetails } from './assignment.ts';
import { riskSubject } from './risk-subject.ts';
import { calendarDate, count, id, pesos, problem, rut } from './scalars.ts';

/** Pasted text, read as an uploaded list is. It stores nothing. */
export const pastedList = z.object({ text: z.string() });

/** `rut` is as it was written where it is not valid. */
export const listedRut = listedDetails.extend({ line: count, rut: z.string(), name: z.string().nullable() });

export const rutList = z.object({ ruts: z.array(listedRut), problems: z.array(problem), notes: z.array(z.string()) });

/** A list of RUTs, or those of a page. */
export const screeningRequest = z.object({ ruts: z.array(z.string().max(200)).max(MOST_LISTED_RUTS) });

export const screenedRut = z.object({
  input: z.string(),
  /** Null where it is not a valid RUT; `message` says why. */
  rut: rut.nullable(),
  message: z.string().nullable(),
  /** Never a sample. */
  subject: riskSubject
    .pick({ id: true, name: true, status: true, assessment: true, credentials: true, sourceFailure: true })
    .nullable(),
  registry: z.object({
    /** `no-list` until a bulk list is imported. */
    state: z.enum(['active', 'closed', 'not-listed', 'no-list']),
    name: z.string().nullable(),
    closedOn: calendarDate.nullable(),
  }),
  /** The portfolio's clients that buy from it, with the IVA of those purchases. */
  buyers: z.array(z.object({ id, name: z.string(), vat: pesos })),
});

export const screening = z.object({ results: z.array(screenedRut) });

export type RutList = z.infer<typeof rutList>;
export type ScreenedRut = z.infer<typeof screenedRut>;
