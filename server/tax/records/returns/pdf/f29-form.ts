import type { CalendarDate } from '../../../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../../../lib/domain/period.ts';
import { type Rut, readRut } from '../../../../../lib/domain/rut.ts';
import type { TextLine } from '../../../formats/pdf/text-lines.ts';
import { quoted } from '../../../formats/problems.ts';
import { readDate, readPeriod } from '../../../formats/table/dates.ts';
import { CellFault } from '../../../formats/table/numbers.ts';
import { f29, IDENTITY_CODES, ORIGINAL_FILING_DATE } from '../../../forms/f29/lines.ts';
import { impliedTotals, mismatchInOwnTotals } from '../../../forms/f29/own-totals.ts';
import type { TaxReturn } from '../../parts.ts';
import { emptyReturn, isCorrection, readCode, readCodeValue } from '../codes.ts';
import { type PrintedCode, readCodeGrid } from './code-grid.ts';
import { readWaiverBand, totalIn } from './form-foot.ts';

export interface PrintedForm {
  page: number;
  rut: Rut | null;
  /** Null where it could not be read. */
  period: Period | null;
  filed: TaxReturn;
}

export const PRINTED_DATE = /\d{1,2} ?[/-] ?\d{1,2} ?[/-] ?\d{4}|\d{4}-\d{2}-\d{2}|\d{1,2} DE [A-Z]+ DEL? \d{4}/;
const PRINTED_RUT = /(?<![\d.])\d[\d.]{4,11} ?- ?[\dK](?![\dA-Z])/;
const PRINTED_PERIOD = /(?<![\d./-])(\d{1,2} ?[/-] ?\d{4}|\d{4} ?[/-] ?\d{2}|\d{6}|[A-Z]{4,10} (DE )?\d{4})(?![\d./-])/;
const PERIOD_LABEL =
  /\bPERIODO( TRIBUTARIO)?:? ?(\[ ?0?15 ?\]|\(15\)|0?15\b)|(^| )\[?15\]? PERIODO\b|\bPERIODO( TRIBUTARIO)?(: | 20\d{4}\b)/;
const GRID_HEADING = /^COD(IGO|\.)? GLOSA\b/;
const FILING_DATE = /FECHA (?:DE )?PRESENTACION(?! DECL)/;
/** Its headings may wrap. */
const FOOTER = /^TIPO( DE)?( DECLARACION|$)|\bCORRIGE( A\b|$)|^FECHA (DE )?PRESENTACION(?! DECL)/;
/** How far from the period the folio and RUT are printed, in lines. */
const HEAD_LINES = 5;
const FOOTER_LINES = 7;

/** Every printed F29 has its period under code 15. */
export const opensForm = ({ plain }: TextLine): boolean => PERIOD_LABEL.test(plain);

export function rutIn(text: string): Rut | null {
  const reading = readRut(PRINTED_RUT.exec(text)?.[0] ?? '');
  return reading.ok ? reading.rut : null;
}

export const dateIn = (text: string): CalendarDate | null => readDate(PRINTED_DATE.exec(text)?.[0] ?? '');

/** The first value after a label: on its line, or below it on the next. */
export function valueAfter<Value>(
  lines: readonly TextLine[],
  label: RegExp,
  read: (text: string) => Value | null,
): Value | null {
  for (const [at, { plain }] of lines.entries()) {
    const match = label.exec(plain);
    const value = match && (read(plain.slice(match.index + match[0].length)) ?? read(lines[at + 1]?.plain ?? ''));
    if (value) return value;
  }
  return null;
}

const folioIn = (text: string): string | null =>
  (/^\W*0?7\b\W*(\d+)\b/.exec(text) ?? /(?<![\d.])(\d{5,})(?![\d.]| ?-)/.exec(text.replace(/PERIODO.*/, '')))?.[1] ??
  null;

function periodIn(text: string): Period | null {
  const period = readPeriod(PRINTED_PERIOD.exec(text)?.[0] ?? '');
  return period instanceof CellFault ? null : period;
}

/** Puts the printed codes in the return, and says what is wrong with the first that cannot be read. */
function fill(filed: TaxReturn, printed: PrintedCode[]): string | null {
  const faults: string[] = [];
  for (const { code: written, value: text, page } of printed) {
    const code = readCode(written);
    if (!code || text === '' || IDENTITY_CODES.has(code)) continue;
    const value =
      code === ORIGINAL_FILING_DATE ? readDate(text.replaceAll('.', '').padStart(8, '0')) : readCodeValue(code, text);
    if (typeof value === 'string') filed.originalFiledOn = value;
    else if (typeof value !== 'number') faults.push(`no se entiende el valor ${quoted(text)} del código ${code}`);
    else if ((filed.codes[code] ?? value) !== value) faults.push(`el código ${code} aparece con dos valores`);
    else {
      filed.codes[code] = value;
      filed.lines[code] = page;
    }
  }
  return (
    faults[0] ??
    (Object.keys(filed.codes).length === 0 && !printed.some(({ code }) => Number(code) === f29.toPay.code)
      ? 'no se encontró ningún código'
      : null)
  );
}

/** `lines` run from the one with the period to the form's end; `above` are those before it, which may hold the folio and RUT. */
export function readForm(above: readonly TextLine[], lines: readonly TextLine[]): PrintedForm {
  const page = lines[0]?.page ?? 1;
  const headingAt = lines.findIndex(({ plain }) => GRID_HEADING.test(plain));
  const head = [
    ...above.filter((line) => line.page >= page - 1).slice(-HEAD_LINES),
    ...lines.slice(0, headingAt < 0 ? HEAD_LINES : headingAt),
  ];
  const footerAt = lines.findIndex(({ plain }) => FOOTER.test(plain));
  const footer =
    footerAt < 0
      ? []
      : lines.slice(footerAt, footerAt + FOOTER_LINES).filter((line) => line.page === lines[footerAt]?.page);
  const below = lines.slice(Math.max(0, headingAt) + 1, footerAt > headingAt ? footerAt : undefined);
  const band = readWaiverBand(below);
  const body = below.filter((line) => !band.taken.has(line));
  const totalsAt = body.findIndex((line) => /^9/.test(totalIn(line)?.code ?? ''));
  const grid = body.slice(0, totalsAt < 0 ? undefined : totalsAt).filter((line) => !totalIn(line));

  const filed = emptyReturn();
  const fault = fill(filed, [
    ...readCodeGrid(grid, lines[headingAt]),
    ...band.codes,
    ...lines.flatMap((line) => (band.taken.has(line) ? [] : (totalIn(line) ?? []))),
  ]);
  const footerText = footer.map(({ plain }) => plain).join(' ');
  filed.folio = valueAfter(head, /(?<!CORRIGE A )\bFOLIO\b/, folioIn);
  const [, afterLabel = ''] = footerText.split('PRESENTACION');
  filed.filedOn =
    dateIn(afterLabel) ??
    valueAfter(
      head.filter((line) => line.page === page),
      FILING_DATE,
      dateIn,
    );
  filed.isCorrection = filed.originalFiledOn ? true : isCorrection(footerText);
  if (!fault) Object.assign(filed.codes, impliedTotals(filed.codes));
  const cause = fault ?? mismatchInOwnTotals(filed.codes);
  if (cause) filed.doubt = `El F29 no cuadra con sus propios totales y puede haberse leído mal del PDF: ${cause}.`;
  return {
    page,
    rut: valueAfter(head, /\bR\.?U\.?T\b(?! DEL REPRESENTANTE)/, rutIn),
    period: valueAfter(lines.slice(0, 2), /\bPERIODO\b/, periodIn),
    filed,
  };
}
