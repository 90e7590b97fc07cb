import { z } from 'zod';
import type { CalendarDate } from '../domain/calendar-date.ts';
import { type Period, periodMonth, periodYear } from '../domain/period.ts';
import type { Rut } from '../domain/rut.ts';
import { dataOf } from './f29.ts';
import { type FailureKind, orOwnFailure, SiiFailure } from './failure.ts';
import { identifier, optionalDate, optionalText, type Read, readJson, shaped } from './replies.ts';
import type { Sii } from './transport.ts';

/** An F22 is read with the month in which it is filed. */
export const F22_MONTH = 4;

export const taxYearAt = (period: Period): number => periodYear(period) - (periodMonth(period) < F22_MONTH ? 1 : 0);

export interface F22Reading {
  kind: 'f22';
  /** Oldest first, and the one in force last. */
  forms: { folio: string; filedOn: CalendarDate | null; entries: { code: string; value: string }[] }[];
  /** Those of the one in force, or why they could not be read. */
  observations: { code: string; text: string; url: string | null }[] | FailureKind;
}

interface Year {
  rut: Rut;
  taxYear: number;
}

const NO_DATA = '2';

/** A row also names a bank account and an address, which are never read. */
const declarations = z
  .array(
    z.object({
      folio: identifier,
      fecIng: optionalDate,
      vgte: optionalText.pipe(z.enum(['1', 'S', '0', 'N'])).transform((mark) => mark === '1' || mark === 'S'),
    }),
  )
  .nullable();

const codes = z.array(z.object({ codigo: identifier, valor: z.union([z.string(), z.number(), z.null()]) })).min(1);

const observed = z.array(z.object({ codigo: identifier, descripcion: z.string(), url: optionalText }));

async function listF22(sii: Sii, year: Year) {
  const reply = await sii.ask({ name: 'f22-list', ...year });
  const data = dataOf(reply);
  const saysNoData = readJson(z.object({ respCod: optionalText }), reply).respCod === NO_DATA;
  const listed = saysNoData && !data ? [] : (shaped(z.object({ decls: declarations }), data).decls ?? []);
  const inForce = listed.find(({ vgte }) => vgte);
  if (!inForce && listed.length > 0) throw new SiiFailure('unsettled-return', 'no vgte');
  // The first one's date says whether the year was filed on time.
  const replaced = listed.filter(({ vgte, fecIng }) => !vgte && fecIng && fecIng <= (inForce?.fecIng ?? ''));
  return inForce ? [...replaced.sort((a, b) => `${a.fecIng}`.localeCompare(`${b.fecIng}`)), inForce] : [];
}

async function readCodes(sii: Sii, year: Year, folio: string) {
  const rows = shaped(codes, dataOf(await sii.ask({ name: 'f22-form', ...year, folio })));
  return rows.map(({ codigo, valor }) => ({ code: codigo, value: String(valor ?? '').trim() }));
}

async function readObservations(sii: Sii, year: Year, folio: string) {
  const rows = shaped(observed, dataOf(await sii.ask({ name: 'f22-observations', ...year, folio })));
  return rows.map(({ codigo, descripcion, url }) => ({ code: codigo, text: descripcion.replaceAll('\0', ''), url }));
}

export const readF22: Read<F22Reading> = async (sii, { rut, period }, known) => {
  const year = { rut, taxYear: taxYearAt(period) };
  const listed = await listF22(sii, year);
  const inForce = listed.at(-1);
  // They come and go while the return stays the same.
  const asked = inForce ? await orOwnFailure(readObservations(sii, year, inForce.folio)) : [];
  const observations = asked instanceof SiiFailure ? asked.kind : asked;
  const marks = typeof observations === 'string' ? ['?'] : observations.map(({ code }) => code);
  const fingerprint = [...listed.map(({ folio }) => folio), ...marks].join(' ');
  if (fingerprint === known) return { kind: 'unchanged', fingerprint };

  const forms = [];
  for (const { folio, fecIng, vgte } of listed) {
    const entries = await (vgte ? readCodes(sii, year, folio) : orOwnFailure(readCodes(sii, year, folio)));
    forms.push({ folio, filedOn: fecIng, entries: entries instanceof SiiFailure ? [] : entries });
  }
  return { kind: 'f22', fingerprint, forms, observations };
};
