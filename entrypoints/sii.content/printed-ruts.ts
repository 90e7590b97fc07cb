import { isTaxpayerBody, RUT_DASHES, type Rut, rutFromBody, SII_RUT } from '@/lib/domain/rut';
import { BOX, BREAK, CELL, GAP, GLUE, LINE, plain } from './joints';
import { type Label, labelEnding } from './labels';

export interface PrintedRut {
  rut: Rut;
  start: number;
  end: number;
  labelled: boolean;
}

/** What only the page's structure knows about a place in its text. */
export interface Surroundings {
  /** By the field's name, or the column's header. */
  labelAt(index: number): Label;
  /** Whether the other rows of the table also split a valid RUT at this cell. */
  columnSplitsRuts(index: number): boolean;
}

const DIGIT = String.raw`(?:\d${GLUE}?)`;
const SPACE = `[ ${GLUE}${GAP}${BOX}${CELL}]`;
const CANDIDATE = new RegExp(
  String.raw`(?<!\d)(?<body>${DIGIT}{1,3}(?<group>[., ])${GLUE}?${DIGIT}{3}(?:\k<group>${GLUE}?${DIGIT}{3})?|${DIGIT}{5,11})` +
    String.raw`(?<link>${SPACE}?(?:[${RUT_DASHES}]|D\.?V\.?:?)${SPACE}?|${SPACE}|(?<=${GLUE})|(?=k))(?<digit>[\dk])(?![\p{L}\d])`,
  'giu',
);

/** The match is the tail or the head of something longer: an amount, a code, a range, an address. */
const LONGER_BEFORE = new RegExp(String.raw`(?:\d${GLUE}?[.,/${RUT_DASHES}]${GLUE}?|\p{L})$`, 'u');
const CODE_BEFORE = new RegExp(String.raw`\p{L}[/${RUT_DASHES}]$`, 'u');
const LONGER_AFTER = new RegExp(
  String.raw`^${GLUE}?(?:[.:]\d|[,/${RUT_DASHES}]\d(?!\d{6}|\d?\.\d{3}\.)|[${RUT_DASHES}]\p{L}+\d|\s?%|@)`,
  'u',
);
const COMPACT_DATE = /^20[12]\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])$/;

const CONTEXT = 60;
/** Characters searched between two pauses. */
const STRETCH = 8000;

function labelOf(before: string, index: number, surroundings: Surroundings): Label {
  const runs = before.split(BREAK);
  const lead = plain(runs.at(-1) ?? '');
  const inline = labelEnding(lead) ?? labelEnding((runs.at(-1) ?? '').replace(/\s/g, ' '));
  if (inline) return inline;
  const structural = surroundings.labelAt(index);
  if (/[\p{L}\d]/u.test(lead) || (structural && before.endsWith(LINE))) return structural;
  const previous = labelEnding(plain(runs.findLast((run) => /[\p{L}\d]/u.test(run)) ?? ''));
  return structural === 'rut' ? structural : (previous ?? structural);
}

interface Candidate {
  body: string;
  /** The thousands separator, if any. */
  group?: string;
  /** What stands between the body and the check digit. */
  link: string;
  digit: string;
}

/** One number in eleven has a valid check digit by chance, so with no label the form itself must be a RUT's. */
function speaksForItself({ body, group, link, digit }: Candidate, before: string, after: string): boolean {
  const digits = body.replace(/\D/g, '').replace(/^0+/, '');
  const hasDash = link.trim() !== '';
  const isTight = hasDash && link.replaceAll(GLUE, '').length === 1;
  if (group === '.' && isTight) return true;
  if (digits.length < 7 || CODE_BEFORE.test(before) || (group === ' ' && /\d\s$/.test(before))) return false;
  if (!group && (COMPACT_DATE.test(digits) || /(?:n\.?[°º]|nro\.?|#)\s?$/i.test(before))) return false;
  if (isTight) return true;
  if (digits.endsWith('000')) return false;
  const standsAlone = /^(?:[^\S ]|$)/.test(after);
  if (/k/i.test(digit)) return hasDash || link === '' || standsAlone;
  if (hasDash) return standsAlone || !BREAK.test(link);
  return standsAlone && /(?:^|[^\S ])$/.test(before) && link !== ' ' && link !== BOX;
}

function judge(text: string, match: RegExpExecArray, start: number, previousEnd: number, surroundings: Surroundings) {
  const candidate = match.groups as unknown as Candidate;
  const body = Number(candidate.body.replace(/\D/g, ''));
  const rut = `${body}-${candidate.digit.toUpperCase()}`;
  if (!isTaxpayerBody(body) || rut !== rutFromBody(body) || rut === SII_RUT) return null;

  const end = start + match[0].length;
  const before = text.slice(Math.max(0, start - CONTEXT), start);
  const after = text.slice(end, end + CONTEXT);
  const continuesList = start === previousEnd + 1;
  if (LONGER_AFTER.test(after) || (LONGER_BEFORE.test(before) && !continuesList && !/rut$/i.test(before))) return null;

  const label = labelOf(before, start, surroundings);
  if (label === 'other') return null;
  if (label === null && !speaksForItself(candidate, before, after)) return null;
  // Two cells that happen to fit: a RUT printed without its digit, then a count, or an amount and a count.
  if (candidate.link.includes(CELL) && !surroundings.columnSplitsRuts(start)) return null;
  return { rut, start, end, labelled: label === 'rut' };
}

/** Yields each RUT printed in a page's text, and null wherever the caller may pause. */
export function* printedRuts(text: string, surroundings: Surroundings): Generator<PrintedRut | null> {
  let previousEnd = Number.NEGATIVE_INFINITY;
  for (let from = 0; from < text.length; from += STRETCH) {
    const offset = Math.max(0, from - 1);
    const stretch = text.slice(offset, from + STRETCH + CONTEXT);
    const search = new RegExp(CANDIDATE);
    search.lastIndex = Math.max(from, previousEnd) - offset;
    for (let match = search.exec(stretch); match; match = search.exec(stretch)) {
      const start = offset + match.index;
      if (start >= from + STRETCH) break;
      const found = judge(text, match, start, previousEnd, surroundings);
      if (found) previousEnd = found.end;
      else search.lastIndex = match.index + 1;
      yield found;
    }
    yield null;
  }
}
