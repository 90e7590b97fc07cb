import { z } from 'zod';
import type { CalendarDate } from '../domain/calendar-date.ts';
import type { Period } from '../domain/period.ts';
import type { Rut } from '../domain/rut.ts';
import { SiiFailure } from './failure.ts';
import {
  failureOf,
  identifier,
  integer,
  optionalDate,
  optionalText,
  readJson,
  serviceErrors,
  shaped,
  troubleIn,
} from './replies.ts';
import type { Sii } from './transport.ts';

export interface ListedReturn {
  folio: string;
  /** The key to its PDF. */
  code: string;
  createdOn: CalendarDate | null;
}

const IN_FORCE = 1;
/** Drafts, saved forms and those whose payment was rejected or left unfinished. */
const NOT_RETURNS = [10, 12, 40, 41, 44, 70];
/** No movement, and giro paid: how these show is not known, so the PDF decides. */
const PROBABLY_FILED = [48, 50];

const envelope = z.object({ data: z.unknown().optional(), metaData: serviceErrors });
const rows = z.array(z.looseObject({ estadoDeclaracionId: integer, estado: optionalText }));
const filed = z.array(z.object({ folio: identifier, codigo: identifier, declFechaCreacion: optionalDate }));

/** The returns of a month, oldest first. None means that none has been filed as of now. */
export async function listReturns(sii: Sii, rut: Rut, period: Period): Promise<ListedReturn[]> {
  const { data, metaData: errors } = readJson(envelope, await sii.ask({ name: 'returns', rut, period }));
  if (errors.length > 0) throw new SiiFailure(troubleIn(errors.join(' ')) ?? 'unexpected', 'metaData.errors');
  const candidates = shaped(rows, data).filter((row) => !NOT_RETURNS.includes(row.estadoDeclaracionId));
  const inForce = candidates.filter((row) => row.estadoDeclaracionId === IN_FORCE);
  const chosen =
    inForce.length > 0 ? inForce : candidates.filter((row) => PROBABLY_FILED.includes(row.estadoDeclaracionId));
  if (chosen.length === 0 && candidates.length > 0)
    throw new SiiFailure('unsettled-return', `estadoDeclaracionId ${candidates[0]?.estadoDeclaracionId}`);
  return shaped(filed, chosen)
    .map((row) => ({ folio: row.folio, code: row.codigo, createdOn: row.declFechaCreacion }))
    .sort((a, b) => (a.createdOn ?? '').localeCompare(b.createdOn ?? '') || Number(a.folio) - Number(b.folio));
}

export async function readReturnForm(sii: Sii, rut: Rut, { folio, code }: ListedReturn): Promise<Uint8Array> {
  const reply = await sii.ask({ name: 'return-form', rut, folio, code });
  if ('bytes' in reply) return reply.bytes;
  const failure = failureOf(reply, 'not a PDF');
  // "Not authorised" here is about this one form's key, not about the session.
  const ofThisForm = failure.kind === 'not-authorised' || failure.kind === 'unexpected';
  throw ofThisForm ? new SiiFailure('unreadable-form', failure.hint) : failure;
}
