/** A RUT as it travels in JSON: `76900101-8`. */
export type Rut = string;

export type RutReading = { ok: true; rut: Rut } | { ok: false; message: string };

export const SII_RUT: Rut = '60803000-K';

const FOREIGN_BUYER = 55_555_555;
const ANONYMOUS_CONSUMER = 66_666_666;
const SHORTEST_BODY = 10_000;
const LONGEST_BODY = 99_999_999;

/** The hyphen, U+2010 to U+2015, and the minus sign that the SII itself prints. */
export const RUT_DASHES = '\\-\\u2010-\\u2015\\u2212';

const INVISIBLE = /[\s\u200b-\u200d\u2060]/g;
/** Software that serves several countries writes `CL` before it. */
const RUT_SHAPE = new RegExp(`^(?:CL-?)?(\\d+|\\d{1,3}(?:[.,]\\d{3})+)[${RUT_DASHES}]?([\\dK])$`);

export function checkDigitOf(body: number): string {
  let sum = 0;
  for (let rest = body, weight = 2; rest > 0; rest = Math.floor(rest / 10)) {
    sum += (rest % 10) * weight;
    weight = weight === 7 ? 2 : weight + 1;
  }
  const digit = 11 - (sum % 11);
  return digit === 11 ? '0' : digit === 10 ? 'K' : String(digit);
}

export const rutFromBody = (body: number): Rut => `${body}-${checkDigitOf(body)}`;

export const rutBody = (rut: Rut): number => Number.parseInt(rut, 10);

export const isCompanyRut = (rut: Rut): boolean => rutBody(rut) >= 50_000_000;

export const rutCheckDigit = (rut: Rut): string => rut.slice(-1);

/** The SII's stand-ins for any foreign buyer and any anonymous consumer. */
export const isPlaceholderBody = (body: number): boolean => body === FOREIGN_BUYER || body === ANONYMOUS_CONSUMER;

/** Whether `readRut` takes this body, given its check digit. */
export const isTaxpayerBody = (body: number): boolean =>
  body >= SHORTEST_BODY && body <= LONGEST_BODY && !isPlaceholderBody(body);

/** Splits any printed form into body and check digit, and judges neither. */
export function splitRut(text: string): { body: number; checkDigit: string } | null {
  const match = RUT_SHAPE.exec(text.replace(INVISIBLE, '').toUpperCase());
  if (!match?.[1] || !match[2]) return null;
  return { body: Number(match[1].replace(/\D/g, '')), checkDigit: match[2] };
}

/** Reads the RUT of a taxpayer, or says why the text is not one. */
export function readRut(text: string): RutReading {
  const refuse = (message: string): RutReading => ({ ok: false, message });
  if (text.trim() === '') return refuse('Ingresa un RUT.');
  const parts = splitRut(text);
  if (!parts) return refuse('El RUT solo lleva números y su dígito verificador, por ejemplo 76.900.101-8.');
  if (parts.body === 0) return refuse('El RUT no puede ser cero.');
  if (parts.body < SHORTEST_BODY) return refuse('El RUT es demasiado corto: lleva al menos 5 dígitos antes del guion.');
  if (parts.body > LONGEST_BODY) return refuse('El RUT es demasiado largo: lleva hasta 8 dígitos antes del guion.');
  const rut = `${parts.body}-${parts.checkDigit}`;
  if (rut !== rutFromBody(parts.body)) return refuse(`El dígito verificador del RUT ${formatRut(rut)} no corresponde.`);
  if (isPlaceholderBody(parts.body))
    return refuse(`${formatRut(rut)} es un RUT genérico del SII, no un contribuyente.`);
  return { ok: true, rut };
}

/** `76.900.101-8`, as on screen. */
export const formatRut = (rut: Rut): string => rut.replace(/\B(?=(\d{3})+-)/g, '.');
