import type { TaughtLayout } from '../../../lib/contracts/layouts.ts';
import type { Book } from '../../../lib/domain/books.ts';
import { isKnownDocumentType } from '../../../lib/domain/document-types.ts';
import { isPeriod, type Period, toPeriod } from '../../../lib/domain/period.ts';
import { RUT_DASHES, type Rut, readRut, rutFromBody } from '../../../lib/domain/rut.ts';
import { monthNamed, readDate } from '../formats/table/dates.ts';
import { stemOf } from '../formats/zip/arrival-order.ts';

/** What a file's name says. For a register it is the only place that holds the taxpayer and the month. */
export interface FileName {
  rut: Rut | null;
  mistypedRut: Rut | null;
  /** In the place where the SII puts it. */
  period: Period | null;
  /** Anywhere else in the name, where it could as well be the month of the download. */
  mentionedPeriod: Period | null;
  side: 'sales' | 'purchases' | 'receipts' | null;
  purchaseState: Book | null;
  onlyType: number | null;
  saysIssued: boolean;
  saysCreditNotes: boolean;
  /** It came straight from the SII, so nobody can have spoiled its amounts. */
  fetched?: boolean;
  /** The layouts that the firm has taught. */
  layouts?: readonly TaughtLayout[];
}

const ANY_DASH = new RegExp(`[${RUT_DASHES}]`, 'g');
const BODY = String.raw`\d{1,3}(?:\.\d{3}){1,2}|\d{5,9}`;
const SII_NAME = new RegExp(
  String.raw`(?:RCV|COMPRAS?|VENTAS?|BOLETAS?)[A-Z_ ]*[_ ](${BODY})(?:[-_]([\dK]))?[_ ](\d{4})-?(\d{2})(?!\d)(?:[_ ](\d{2,3})(?!\d))?`,
);
/** The Dirección del Trabajo names a payroll book by a RUT with no dash, and a month. */
const PAYROLL_NAME = /^(?!20[12]\d[01]\d[0-3]\d_)(\d{7,8}[\dK])_20\d{2}(?:0[1-9]|1[0-2])(?!\d)/;
const ANY_RUT = new RegExp(String.raw`(?<![\d.])(${BODY})-([\dK])(?![\dA-Z])`, 'g');

/** The SII's own word outranks one that the analyst added, as in `… pendiente de revisar.csv`. */
const STATES: [RegExp, Book][] = [
  [/_COMPRA_REGISTRO_\d/, 'purchases'],
  [/NO[ _-]?INCLU|EXCLUID/, 'purchases-excluded'],
  [/RECLAMAD|RECHAZAD/, 'purchases-claimed'],
  [/(?<![A-Z])PENDIENTE/, 'purchases-pending'],
  [/COMPRAS?[ _-]+REGISTRO/, 'purchases'],
];

/** Outside the SII's own pattern, a date followed by a counter can pass for a RUT. */
function mentionedRut(name: string): Rut | null {
  const undashed = readRut(PAYROLL_NAME.exec(name)?.[1] ?? '');
  if (undashed.ok) return undashed.rut;
  const ruts = [...name.matchAll(ANY_RUT)].flatMap(([text, body = '']) => {
    const reading = readRut(text);
    const datelike = /^20\d{4}$/.test(body) || (/^20[12]\d{5}$/.test(body) && readDate(body));
    return reading.ok && (!datelike || name.startsWith('F29_')) ? [reading.rut] : [];
  });
  return new Set(ruts).size === 1 ? (ruts[0] ?? null) : null;
}

/** Of a text in capitals. */
export function mentionedPeriod(name: string): Period | null {
  const numeric = /(?<!\d)(20\d{2})[-_ ]?(0[1-9]|1[0-2])(?![-_]?\d)/.exec(name);
  if (numeric) return `${numeric[1]}-${numeric[2]}`;
  const worded = /(?<![A-Z])([A-Z]{3,10})[-_ ]*(?:DE[-_ ])?(20\d{2})(?!\d)/.exec(name);
  const month = monthNamed(worded?.[1]?.toLowerCase() ?? '');
  return worded && month ? toPeriod(Number(worded[2]), month) : null;
}

/** Of a text in capitals. `RC` and `LV` are how software shortens Registro de Compras and Libro de Ventas. */
export function sideNamedIn(name: string): FileName['side'] {
  if (name.includes('BOLETA')) return 'receipts';
  const [sales, purchases] = [
    /(?<![A-Z])(LIBRO(DE)?)?VENTA|^(RV|LV|IEV)(?![A-Z])/.test(name),
    /(?<![A-Z])(LIBRO(DE)?)?COMPRA|^(RC|LC|IEC)(?![A-Z])/.test(name),
  ];
  if (sales || purchases) return sales === purchases ? null : sales ? 'sales' : 'purchases';
  const [issued, received] = [/EMITID[OA]S/.test(name), /RECIBID[OA]S/.test(name)];
  return issued === received ? null : issued ? 'sales' : 'purchases';
}

export function readFileName(path: string): FileName {
  const name = stemOf(path).stem.toUpperCase().replace(ANY_DASH, '-');
  const [, body, digit, year, month, siiType] = SII_NAME.exec(name) ?? [];
  const number = Number(body?.replaceAll('.', ''));
  const written = body && (digit ? `${number}-${digit}` : rutFromBody(number));
  const valid = written && readRut(written).ok;
  const type = Number(siiType ?? /_(\d{2,3})$/.exec(name)?.[1]);
  return {
    rut: written ? (valid ? written : null) : mentionedRut(name),
    mistypedRut: written && !valid ? written : null,
    period: isPeriod(`${year}-${month}`) ? `${year}-${month}` : null,
    mentionedPeriod: mentionedPeriod(name),
    side: sideNamedIn(name),
    purchaseState: STATES.find(([pattern]) => pattern.test(name))?.[1] ?? null,
    saysIssued: name.includes('EMITID'),
    saysCreditNotes: /NOTAS?[ _-]*(DE)?[ _-]*CR|(?<![A-Z])NCE?(?![A-Z])|_6[01]$/.test(name),
    onlyType: isKnownDocumentType(type) || (siiType && type >= 900) ? type : null,
  };
}
