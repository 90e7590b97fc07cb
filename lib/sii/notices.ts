import { z } from 'zod';
import type { SiiNotice } from '../domain/notices.ts';
import type { Rut } from '../domain/rut.ts';
import { santiagoDate } from '../domain/santiago-time.ts';
import { type FailureKind, orOwnFailure, SiiFailure } from './failure.ts';
import type { Read } from './replies.ts';
import { date, identifier, integer, optionalAmount, optionalText, readJson, shaped, troubleIn } from './replies.ts';
import type { Sii } from './transport.ts';

export interface NoticesReading {
  kind: 'notices';
  /** Null where that list could not be read whole. */
  lists: { formal: SiiNotice[] | null; letters: SiiNotice[] | null };
  /** Why one is null. */
  failure: FailureKind | null;
}

const NO_RECORDS = 1403;

const envelope = z.object({
  estado: integer,
  glosa: optionalText,
  data: z.unknown().optional(),
  metaData: z.object({ page: z.object({ fullSize: optionalAmount }).nullish() }).nullish(),
});

const epochMs = integer.pipe(z.number().min(Date.UTC(1990, 0)).max(Date.UTC(2200, 0)));

/** An accented letter may come as control characters. */
const oneLine = optionalText.transform((text) => text?.replace(/\s+/g, ' ').replace(/\p{Cc}+/gu, '\ufffd') ?? null);

const items = z.array(
  z.object({
    id: identifier,
    descripcion: oneLine.pipe(z.string()),
    fecha: z.union([epochMs.transform((ms) => santiagoDate(new Date(ms))), date]),
    descTipo: oneLine,
    periodo: oneLine,
  }),
);

async function readList(sii: Sii, name: 'notices' | 'letters', rut: Rut): Promise<SiiNotice[]> {
  const { estado, glosa, data, metaData } = readJson(envelope, await sii.ask({ name, rut }));
  if (estado !== 0 && estado !== NO_RECORDS)
    throw new SiiFailure(troubleIn(glosa ?? '') ?? 'unexpected', `estado ${estado}`);
  const listed = shaped(items, estado === NO_RECORDS ? (data ?? []) : data);
  // A page holds a thousand, and nobody has seen how the next is asked for.
  if ((metaData?.page?.fullSize ?? 0) > listed.length) throw new SiiFailure('long-list');
  return listed.map(({ id, fecha, descripcion, descTipo, periodo }) => ({
    id,
    date: fecha,
    title: descripcion,
    type: descTipo,
    period: periodo,
  }));
}

/** The SII's formal notices and its letters, listed and never opened. They belong to no month. */
export const readNotices: Read<NoticesReading> = async (sii, { rut }) => {
  const results = [];
  for (const name of ['notices', 'letters'] as const) results.push(await orOwnFailure(readList(sii, name, rut)));
  const [formal = null, letters = null] = results.map((result) => (result instanceof SiiFailure ? null : result));
  const failure = results.find((result) => result instanceof SiiFailure)?.kind ?? null;
  const fingerprint = formal?.length || letters?.length ? `${formal?.length} ${letters?.length}` : '';
  return { kind: 'notices', fingerprint, lists: { formal, letters }, failure };
};
