import { z } from 'zod';
import { type CalendarDate, isCalendarDate } from '../domain/calendar-date.ts';
import { checkDigitOf, type Rut } from '../domain/rut.ts';
import type { MonthKey } from './calls.ts';
import { type FailureKind, SiiFailure } from './failure.ts';
import { hasCaptcha, visibleText } from './page-text.ts';
import type { Sii, SiiReply } from './transport.ts';

/** A fingerprint changes with what the SII holds, and is empty where it holds nothing. */
type Fingerprinted<Content> = { fingerprint: string } & (Content | { kind: 'unchanged' });

/** Makes a cheap call, and the costly ones only if that differs from the `known` fingerprint. Throws `SiiFailure`. */
export type Read<Content> = (sii: Sii, month: MonthKey, known: string | null) => Promise<Fingerprinted<Content>>;

const SIGNS: [RegExp, FailureKind][] = [
  [/(location|url=)[^;<]{0,80}(salaespera\.sii\.cl|queue-it\.net)|sala de espera/i, 'waiting-room'],
  [/ayudas\/900\.html|no se puede responder a sus requerimientos|Error al contribuyente/i, 'unavailable'],
  [/no est\S{1,8} autorizad|no autorizad|no tiene (autorizaci|permiso)/i, 'not-authorised'],
  [
    /(location|url=)[^;<]{0,80}(zeusr\.sii\.cl|oauthsii-v1)|CAutInicio\.cgi|mensaje es[\s:\d.]+\.(28|29|71)\b(?!\.\d)/i,
    'signed-out',
  ],
  // Mi SII's lists.
  [/"codigoResp"\s*:\s*"?-2\b/, 'signed-out'],
  // Last, because the login form's own script may hold such an alert, and never show it.
  [/alert\([^)]{0,200}captcha/i, 'captcha'],
];

/** What a page or an error message says went wrong. Failures mostly come as an HTTP 200. */
export function troubleIn(text: string): FailureKind | null {
  const page = text.slice(0, 200_000);
  const seen = visibleText(page);
  if (hasCaptcha(page) || /captcha/i.test(seen)) return 'captcha';
  return SIGNS.find(([sign]) => sign.test(page) || sign.test(seen))?.[1] ?? null;
}

/** The failure behind a reply that is not what was due. */
export function failureOf(reply: SiiReply, hint: string): SiiFailure {
  const { status } = reply;
  // A JSON reply may echo the names of the request's captcha fields.
  const said = 'text' in reply ? troubleIn(reply.text.replace(/"(accion|token)Recaptcha"/g, '')) : null;
  const byStatus = { 401: 'signed-out', 403: 'not-authorised' } as const;
  const kind = byStatus[status as keyof typeof byStatus] ?? (status >= 500 ? 'unavailable' : 'unexpected');
  return new SiiFailure(status === 401 ? kind : (said ?? kind), status === 200 ? hint : `HTTP ${status}`);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function shaped<Shape extends z.ZodType>(shape: Shape, value: unknown): z.infer<Shape> {
  const result = shape.safeParse(value);
  if (result.success) return result.data;
  const fields = result.error.issues.map(({ path }) => path.filter((key) => typeof key === 'string').join('.'));
  throw new SiiFailure('unexpected', `fields: ${[...new Set(fields)].slice(0, 8).join(', ') || 'data'}`);
}

/** The text of a page that holds what shows it to be the one that was due. */
export function readPage(reply: SiiReply, mark: RegExp, hint: string): string {
  if (reply.status === 200 && 'text' in reply && mark.test(reply.text)) return reply.text;
  throw failureOf(reply, hint);
}

export function readJson<Shape extends z.ZodType>(shape: Shape, reply: SiiReply): z.infer<Shape> {
  const value = reply.status === 200 && 'text' in reply ? parseJson(reply.text) : undefined;
  if (value === undefined) throw failureOf(reply, 'not JSON');
  const kind = shape.safeParse(value).success ? null : failureOf(reply, '').kind;
  if (kind === 'captcha' || kind === 'signed-out') throw new SiiFailure(kind);
  return shaped(shape, value);
}

/** `DD/MM/YYYY`, `DD-MM-YYYY` or `YYYY-MM-DD`, with or without a time. */
export function readDate(text: string | null | undefined): CalendarDate | null {
  const [, day = '', month = '', year] = /^\s*(\d{1,2})[/-](\d{1,2})[/-](\d{4})/.exec(text ?? '') ?? [];
  const date = year ? `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}` : (text ?? '').trim().slice(0, 10);
  return isCalendarDate(date) ? date : null;
}

export const integer = z.union([
  z.number().int(),
  z
    .string()
    .trim()
    .regex(/^-?\d+$/)
    .transform(Number),
]);

/** As a page prints it: `1.300.000`, or `1300000`. */
export const printedAmount = z
  .string()
  .trim()
  .regex(/^-?(\d+|\d{1,3}(\.\d{3})+)$/)
  .transform((text) => Number(text.replaceAll('.', '')));

/** With the check digit as written, valid or not, unless it is absent. */
export const rutOf = (body: number, digit: string | null | undefined): Rut =>
  `${body}-${/^[\dK]$/.exec(digit?.toUpperCase() ?? '')?.[0] ?? checkDigitOf(body)}`;

export const rutBodyField = integer.pipe(z.number().min(0).max(999_999_999));

/** The key must be there, so that a renamed field is never read as 0. */
export const amount = integer.nullable().transform((value) => value ?? 0);

export const optionalAmount = integer.nullish().transform((value) => value ?? 0);

/** A folio or id, which some services give as a number and others as text. */
export const identifier = z.union([z.number(), z.string().trim().min(1)]).transform(String);

/** A field that no figure rests on: whatever it holds, it never spoils the reply. */
export const optionalText = z
  .unknown()
  .optional()
  .transform((value) =>
    typeof value === 'string' || typeof value === 'number' ? String(value).replaceAll('\0', '').trim() || null : null,
  );

export const optionalDate = optionalText.transform(readDate);

export const date = optionalDate.pipe(z.string());

/** `true`, `S` or `SI`; null where it is not stated. */
export const optionalFlag = z
  .unknown()
  .optional()
  .transform((value) =>
    /^(true|s|s[ií])$/i.test(`${value}`) ? true : /^(false|no?)$/i.test(`${value}`) ? false : null,
  );

/** Where the SII's services put their errors. */
export const serviceErrors = z
  .object({ errors: z.array(z.object({ descripcion: optionalText })).nullish() })
  .nullish()
  .transform((metaData) => (metaData?.errors ?? []).map(({ descripcion }) => descripcion ?? 'error'));
