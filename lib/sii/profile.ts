import { z } from 'zod';
import type { CalendarDate } from '../domain/calendar-date.ts';
import { type Rut, rutBody } from '../domain/rut.ts';
import { searchKey } from '../domain/search-key.ts';
import type { Regime, Segment, TaxCategory, TaxpayerProfile } from '../domain/taxpayer-profile.ts';
import { SiiFailure } from './failure.ts';
import { plainText } from './page-text.ts';
import {
  failureOf,
  integer,
  optionalDate,
  optionalFlag,
  optionalText,
  parseJson,
  readJson,
  shaped,
} from './replies.ts';
import type { Sii } from './transport.ts';

const taxpayerData = z.object({
  contribuyente: z.object({
    rut: integer,
    razonSocial: optionalText,
    nombres: optionalText,
    apellidoPaterno: optionalText,
    apellidoMaterno: optionalText,
    segmentoDescripcion: optionalText,
    glosaActividad: optionalText,
    unidadOperativaDescripcion: optionalText,
    fechaInicioActividades: optionalDate,
    fechaTerminoGiro: optionalDate,
    autorizadoDeclararDia20: optionalFlag,
  }),
  atributos: z
    .array(
      z.object({
        atrCodigo: optionalText,
        descAtrCodigo: optionalText,
        valor: optionalText,
        fechaTermino: optionalText,
      }),
    )
    .catch([]),
});

const SEGMENT_WORDS: [string, Segment][] = [
  ['micro', 'micro'],
  ['peque', 'small'],
  ['median', 'medium'],
  ['gran', 'large'],
  ['persona', 'person'],
];

type Attribute = z.infer<typeof taxpayerData>['atributos'][number];

/** Only the two Pro Pyme codes have been seen. */
const REGIME_MARKS: [RegExp, Regime][] = [
  [/^14D1 /, 'pro-pyme'],
  [/^14TT /, 'pro-pyme-transparent'],
  [/\b14 ?A\b/, 'general'],
  [/RENTA PRESUNTA/i, 'presumed-income'],
];

function regimeOf(current: Attribute[]): Regime | null {
  const named = current.map(({ atrCodigo, descAtrCodigo }) => `${atrCodigo} ${descAtrCodigo}`);
  const [only, other] = REGIME_MARKS.filter(([mark]) => named.some((name) => mark.test(name)));
  return only && !other ? only[1] : null;
}

/** It ends in `Categoría del Contribuyente = 2`, whose accent may be garbled. */
function categoryOf(current: Attribute[]): TaxCategory | null {
  const { descAtrCodigo, valor } = current.find(({ atrCodigo }) => atrCodigo === 'SGPE') ?? {};
  const [, stated] = /Contribuyente\s*=\s*([12])\b/i.exec(`${valor} ${descAtrCodigo}`) ?? [];
  return stated ? (stated === '1' ? 'first' : 'second') : null;
}

/** The object that starts at `from`, cut out by matching braces and never evaluated. JSON allows no garbled accent's control characters. */
function objectAt(page: string, from: number): unknown {
  const tokens = /"(?:[^"\\]|\\.)*"|[{}]/g;
  tokens.lastIndex = from;
  let depth = 0;
  for (let token = tokens.exec(page); token; token = tokens.exec(page)) {
    if (token[0] === '{') depth++;
    else if (token[0] === '}' && --depth === 0)
      return parseJson(page.slice(from, tokens.lastIndex).replace(/\p{Cc}/gu, ' '));
  }
  return undefined;
}

/** Mi SII, which also confirms whose session this is. */
export async function readProfile(
  sii: Sii,
  rut: Rut,
): Promise<Omit<TaxpayerProfile, 'paysNoPpm' | 'issuesNoReceipts'>> {
  const reply = await sii.ask({ name: 'profile' });
  const page = 'text' in reply ? reply.text : '';
  const data = [...page.matchAll(/DatosCntrNow\s*=\s*(?=\{\s*")/g)]
    .map((match) => objectAt(page, match.index + match[0].length))
    .find(Boolean);
  if (!data) throw failureOf(reply, 'no DatosCntrNow');
  const { contribuyente: taxpayer, atributos } = shaped(taxpayerData, data);
  const current = atributos.filter(({ fechaTermino }) => !fechaTermino);
  if (taxpayer.rut !== rutBody(rut)) throw new SiiFailure('other-taxpayer');

  const personalName = [taxpayer.nombres, taxpayer.apellidoPaterno, taxpayer.apellidoMaterno].filter(Boolean).join(' ');
  const segment = searchKey(taxpayer.segmentoDescripcion ?? '');
  return {
    name: taxpayer.razonSocial ?? (personalName || null),
    riskSubjectType: taxpayer.razonSocial ? 'company' : personalName ? 'individual' : null,
    segment: SEGMENT_WORDS.find(([word]) => segment.includes(word))?.[1] ?? null,
    activityType: taxpayer.glosaActividad,
    primaryOffice: taxpayer.unidadOperativaDescripcion,
    startOfActivities: taxpayer.fechaInicioActividades,
    endOfActivities: taxpayer.fechaTerminoGiro,
    day20: taxpayer.autorizadoDeclararDia20,
    regime: regimeOf(current),
    category: categoryOf(current),
  };
}

const NO_ANNOTATIONS = 97;

const titleOf = (code: string | null) => (code ? `Anotación ${code}` : 'Anotación');

export const isOfUnfiledReturn = ({ title }: { title: string }): boolean => title === titleOf('4310');

const annotationList = z.array(
  z.object({ taltCodigo: optionalText, fechaActivacion: optionalDate, glosaSubstr: z.string() }),
);

/** The annotations in force. None is a clean record. */
export async function readAnnotations(sii: Sii): Promise<{ date: CalendarDate | null; title: string; text: string }[]> {
  const envelope = z.object({ codigo: integer, objSalida: z.unknown().optional() });
  const { codigo, objSalida } = readJson(envelope, await sii.ask({ name: 'annotations' }));
  if (codigo === NO_ANNOTATIONS) return [];
  if (codigo !== 0) throw new SiiFailure('unexpected', `codigo ${codigo}`);
  return shaped(annotationList, objSalida).map((item) => ({
    date: item.fechaActivacion,
    title: titleOf(item.taltCodigo),
    text: plainText(item.glosaSubstr),
  }));
}
