import { z } from 'zod';
import type { CalendarDate } from '../domain/calendar-date.ts';
import type { Rut } from '../domain/rut.ts';
import type { MonthKey } from './calls.ts';
import { SiiFailure } from './failure.ts';
import type { Read } from './replies.ts';
import {
  failureOf,
  identifier,
  integer,
  optionalAmount,
  optionalDate,
  optionalText,
  readJson,
  serviceErrors,
  shaped,
  troubleIn,
} from './replies.ts';
import type { Sii, SiiReply } from './transport.ts';

export interface ListedReturn {
  folio: string;
  /** The key to its PDF. */
  code: string;
  createdOn: CalendarDate | null;
}

export interface FilingReading {
  kind: 'filing';
  forms: (ListedReturn & { pdf: Uint8Array })[];
  /** The SII sent no list, so that having no forms needs something else to confirm it. */
  unconfirmed: boolean;
}

const IN_FORCE = 1;
/** Drafts, saved forms and those whose payment was rejected or left unfinished. */
const NOT_RETURNS = [10, 12, 40, 41, 44, 70];
/** No movement, and giro paid: how these show is not known, so the PDF decides. */
const PROBABLY_FILED = [48, 50];

const envelope = z.object({
  data: z.unknown().optional(),
  metaData: serviceErrors,
  errorMsg: optionalText,
  respEstado: z.object({ codRespuesta: optionalAmount }).nullish(),
});
const rows = z.array(z.looseObject({ estadoDeclaracionId: integer, estado: optionalText }));
const filed = z.array(z.object({ folio: identifier, codigo: identifier, declFechaCreacion: optionalDate }));

/** The `data` of a reply from the F29's or the F22's service. */
export function dataOf(reply: SiiReply): unknown {
  const { data, metaData: errors, errorMsg, respEstado } = readJson(envelope, reply);
  const said = [...errors, ...(errorMsg ? [errorMsg] : [])];
  if (said.length > 0) throw new SiiFailure(troubleIn(said.join(' ')) ?? 'unexpected', 'metaData.errors');
  if (respEstado?.codRespuesta) throw new SiiFailure('unexpected', `codRespuesta ${respEstado.codRespuesta}`);
  return data;
}

/**
 * The returns of a month, oldest first. None means that none has been filed as of now. Null is a reply with no list
 * at all, which may mean the same, or nothing.
 */
async function listReturns(sii: Sii, { rut, period }: MonthKey): Promise<ListedReturn[] | null> {
  const data = dataOf(await sii.ask({ name: 'returns', rut, period }));
  if (data === null) return null;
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

async function readReturnForm(sii: Sii, rut: Rut, { folio, code }: ListedReturn): Promise<Uint8Array> {
  const reply = await sii.ask({ name: 'return-form', rut, folio, code });
  if ('bytes' in reply) return reply.bytes;
  const failure = failureOf(reply, 'not a PDF');
  // "Not authorised" here is about this one form's key, not about the session.
  const ofThisForm = failure.kind === 'not-authorised' || failure.kind === 'unexpected';
  throw ofThisForm ? new SiiFailure('unreadable-form', failure.hint) : failure;
}

export const readFiling: Read<FilingReading> = async (sii, month, known) => {
  const listed = await listReturns(sii, month);
  const fingerprint = (listed ?? []).map(({ folio }) => folio).join(' ');
  if (listed && fingerprint === known) return { kind: 'unchanged', fingerprint };
  const forms = [];
  for (const item of listed ?? []) forms.push({ ...item, pdf: await readReturnForm(sii, month.rut, item) });
  return { kind: 'filing', fingerprint, forms, unconfirmed: !listed };
};
