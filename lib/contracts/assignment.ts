import { z } from 'zod';
import { readPhone } from '../domain/contact.ts';
import { id, singleLine } from './scalars.ts';

/** Who looks after a client in the firm, and whom they write to. */
export const assignment = z.object({
  ownerId: id.nullable(),
  contactName: z.string().nullable(),
  contactEmail: z.string().nullable(),
  contactPhone: z.string().nullable(),
});

const emptyAsNull = (longest: number) => singleLine(longest).transform((text) => text || null);

export const contactInput = z.object({
  contactName: emptyAsNull(120).nullable(),
  contactEmail: emptyAsNull(254)
    .pipe(z.email('El correo no es válido: escribe uno solo, como nombre@empresa.cl.').nullable())
    .nullable(),
  contactPhone: emptyAsNull(40)
    .refine(
      (text) => text === null || readPhone(text),
      'El teléfono no es válido: escribe sus 9 dígitos, como 9 1234 5678, o uno extranjero con + y su código de país.',
    )
    .transform((text) => text && readPhone(text))
    .nullable(),
});

/** Fields that `set` does not name stay as they are. */
export const assignRequest = z.object({
  riskSubjectIds: z.array(id).min(1).max(10_000),
  set: contactInput.extend({ ownerId: id.nullable() }).partial().default({}),
  /** What the form showed. If a colleague has since changed a field of `set`, the reply is a 409. */
  seen: assignment.partial().optional(),
});

const cell = z.string().max(300);

/** The columns of a list of clients, as they were written. `owner` is a member's name or e-mail. */
export const listedDetails = z
  .object({ owner: cell, contactName: cell, contactEmail: cell, contactPhone: cell })
  .partial();

/** Limits a list to the caller's clients, to those of nobody, or to a member's. */
export const ownerFilter = z.string().max(100).describe("`me`, `none`, or a member's id.");

export type Assignment = z.infer<typeof assignment>;
export type AssignRequest = z.infer<typeof assignRequest>;
export type ListedDetails = z.infer<typeof listedDetails>;
