import { addDays, type CalendarDate, lastDayOf, periodOf } from '../../../../lib/domain/calendar-date.ts';
import { isPeriod, MONTH_NAMES, type Period, toPeriod } from '../../../../lib/domain/period.ts';
import { quoted, Unreadable } from '../problems.ts';
import { CellFault, unguarded } from './numbers.ts';

export const NOT_A_DATE = new CellFault('no es una fecha (día/mes/año)');
const NOT_A_PERIOD = new CellFault('no es un período (AAAA-MM)');

const ENGLISH_MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const DAYS_IN_MONTH = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const TIME = /(?:,? |t)\d{1,2}:\d{2}(?::\d{2}(?:[.,]\d+)?)? ?(?:[ap]\.? ?m\.?|z|utc|hrs?\.?|[+-]\d{2}(?::?\d{2})?)?$/;
const EXCEL_DAY_ZERO = '1899-12-30';
/** Excel's day numbers from 2000 to 2064. */
const EXCEL_DAYS = { from: 36_526, to: 60_000 };

export function isDay(year: number, month: number, day: number): boolean {
  const leap = month === 2 && year % 4 === 0 && year !== 1900 ? 1 : 0;
  return year >= 1900 && year < 2100 && day >= 1 && day <= (DAYS_IN_MONTH[month - 1] ?? 0) + leap;
}

const dateOf = (year: number, month: number, day: number): CalendarDate | null =>
  isDay(year, month, day) ? `${toPeriod(year, month)}-${String(day).padStart(2, '0')}` : null;

/** 1 to 12 for a month's name or abbreviation, else 0. */
export function monthNamed(word: string): number {
  if (word.length < 3) return 0;
  const starts = (name: string): boolean => name.startsWith(word);
  return MONTH_NAMES.findIndex(starts) + 1 || ENGLISH_MONTHS.findIndex(starts) + 1 || (starts('setiembre') ? 9 : 0);
}

const monthOf = (part: string): number => (/^\d{1,2}$/.test(part) ? Number(part) : monthNamed(part));

function yearOf(part: string): number {
  if (/^\d{2}$/.test(part)) return Number(part) + (Number(part) < 70 ? 2000 : 1900);
  return /^\d{4}$/.test(part) ? Number(part) : 0;
}

const partsOf = (cell: string): string[] =>
  unguarded(cell.slice(0, 80))
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(TIME, '')
    .replace(/^(lunes|martes|mi[eé]rcoles|jueves|viernes|s[aá]bado|domingo|[a-z]+day)\b|\bdel?\b/g, '')
    .split(/[ /.,_\-\u2010-\u2015\u2212]+/)
    .filter(Boolean);

function fromDigits(digits: string): CalendarDate | null {
  const number = (from: number, to: number): number => Number(digits.slice(from, to));
  if (/^\d{8}$/.test(digits))
    return dateOf(number(0, 4), number(4, 6), number(6, 8)) ?? dateOf(number(4, 8), number(2, 4), number(0, 2));
  const day = Number(digits);
  return /^\d{5}$/.test(digits) && day >= EXCEL_DAYS.from && day < EXCEL_DAYS.to ? addDays(EXCEL_DAY_ZERO, day) : null;
}

/** Day first, or year first. Any time of day is dropped: a calendar date never passes through a zone. */
export function readDate(cell: string): CalendarDate | null {
  if (/^\d+([.,]\d+)?$/.test(cell)) return fromDigits(cell.replace(/[.,].*/, ''));
  const parts = partsOf(cell);
  const [first = '', second = '', third = ''] = parts;
  if (parts.length === 1) return fromDigits(first);
  if (parts.length !== 3) return null;
  const day = (part: string): number => (/^\d{1,2}$/.test(part) ? Number(part) : 0);
  if (/^\d{4}$/.test(first)) return dateOf(Number(first), monthOf(second), day(third));
  if (monthNamed(first)) return dateOf(yearOf(third), monthNamed(first), day(second));
  return dateOf(yearOf(third), monthOf(second), day(first));
}

/** `2026-05`, `202605`, `05/2026`, `mayo 2026`, and the `may-26` or `01-05-2026` that Excel makes of them. */
export function readPeriod(cell: string): Period | CellFault {
  const parts = partsOf(cell.replace(/^(\d{3})[.,](\d{3})$/, '$1$2').replace(/^(\d{6})[.,]0+$/, '$1'));
  const [first = '', second = ''] = parts;
  const candidates: Period[] = [];
  if (parts.length === 1 && /^\d{6}$/.test(first))
    candidates.push(`${first.slice(0, 4)}-${first.slice(4)}`, `${first.slice(2)}-${first.slice(0, 2)}`);
  else if (parts.length === 2 && (first.length === 4 || monthNamed(second)) && yearOf(first))
    candidates.push(toPeriod(yearOf(first), monthOf(second)));
  else if (parts.length === 2 && (second.length === 4 || monthNamed(first)))
    candidates.push(toPeriod(yearOf(second), monthOf(first)));
  else {
    // Any other day is likelier a date written month first than a name for its month.
    const date = readDate(cell);
    if (date && (date.endsWith('-01') || date === lastDayOf(periodOf(date)))) candidates.push(periodOf(date));
  }
  return candidates.find(isPeriod) ?? NOT_A_PERIOD;
}

export const monthFirst = (line: number, cell: string): Unreadable =>
  new Unreadable(
    'ambiguous',
    `trae las fechas con el mes primero (${quoted(cell)} en la línea ${line}). Guárdalo con fechas día/mes/año, o usa el archivo original del SII.`,
  );

/** Watches a file's dates, since one that can only be month first means that the rest were misread too. */
export class DateOrder {
  dayFirstSeen = false;
  private witness: { line: number; cell: string } | null = null;

  read(cell: string, line: number): CalendarDate | null {
    const date = readDate(cell);
    const numeric = /^(\d{1,2})[/.-](\d{1,2})([/.-]\d{2}.*)$/.exec(cell);
    if (numeric && date && Number(numeric[1]) > 12) this.dayFirstSeen = true;
    if (numeric && !date && readDate(`${numeric[2]}/${numeric[1]}${numeric[3]}`)) this.witness ??= { line, cell };
    return date;
  }

  refuseIfMonthFirst(): void {
    if (this.witness && !this.dayFirstSeen) throw monthFirst(this.witness.line, this.witness.cell);
  }
}
