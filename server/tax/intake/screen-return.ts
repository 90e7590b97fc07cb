import type { ScreenRows } from '../../../lib/domain/screen-rows.ts';
import { type Codes, workedOut } from '../engine/form.ts';
import { f29, lineOf } from '../forms/f29/lines.ts';
import { mismatchIn, mismatchInOwnTotals } from '../forms/f29/own-totals.ts';
import { isKnownCode, type Pair, readCodeList } from '../records/returns/code-list.ts';
import { readCode } from '../records/returns/codes.ts';

type Box = ScreenRows[number][number];

const isLabel = (text: string) => /\p{L}/u.test(text);
const isAmount = ({ text }: Box) => /^[-$\s]*\d[\d.,\s]*%?$/.test(text);
const isSpacer = ({ text, isField }: Box) => text === '' && !isField;
const isValue = (box: Box) => box.isField || isSpacer(box) || isAmount(box);

/**
 * From the right, because a row may start with its line's number, which is often a code too. A code stands bare before
 * its value, with or without a label between them, or else is named in that label.
 */
function pairsIn(row: Box[], inLabels: boolean): Pair[] {
  const pairs: Pair[] = [];
  for (let at = row.length - 1; at > 0; at--) {
    const value = row[at] as Box;
    if (!isValue(value)) continue;
    const before = row.slice(0, at);
    // An empty cell may only space a code from its value.
    const stop = before.findLastIndex((box) => isValue(box) && (!isSpacer(box) || isSpacer(value)));
    const namesCode = ({ text, isField }: Box, index: number) => index >= stop && !isField && isKnownCode(text);
    const likeliest = before.findLastIndex((box, index) => namesCode(box, index) && isLabel(box.text) === inLabels);
    const codeAt = likeliest >= 0 ? likeliest : before.findLastIndex(namesCode);
    if (codeAt < 0) continue;
    pairs.unshift([row[codeAt]?.text ?? '', value.text]);
    at = codeAt;
  }
  return pairs;
}

/** The codes of a form on screen, each with the value beside it. The markup is unknown, so nothing relies on it. */
export function pairsOnScreen(rows: ScreenRows): Pair[] {
  // A label may only mention a code. It names its own on a page where many do.
  const labelled = rows.flatMap((row) => pairsIn(row, true));
  const inLabels = labelled.filter(([code]) => isLabel(code)).length * 3 > labelled.length;
  const boxed = inLabels ? labelled : rows.flatMap((row) => pairsIn(row, false));
  const filled = new Set(boxed.filter(([, value]) => value).map(([code]) => readCode(code)));
  const blanks = boxed.filter(([code]) => !filled.has(readCode(code))).map(([code]): Pair => [code, '0']);
  if (filled.size > 0) return [...boxed.filter(([, value]) => value), ...blanks];
  const lines = rows.map((row) => row.map(({ text }) => text).join('\t'));
  return readCodeList(lines).pairs.filter(([code]) => isKnownCode(code));
}

/** Why a reading cannot be trusted. Only totals that add up show that no line was missed or misread. */
export function doubtOnScreen(codes: Codes): string | null {
  if (!(f29.toPay.code in codes)) return `no se ve el código ${f29.toPay.code}, su total a pagar`;
  const whole = Object.fromEntries(Object.entries(codes).filter(([code, value]) => value || lineOf(code)?.formula));
  for (const line of [f29.totalDebits, f29.totalCredits, f29.subtotal, f29.totalDetermined])
    whole[line.code] ??= workedOut({ codes: whole }, line);
  return mismatchInOwnTotals(whole) ?? mismatchIn(whole, [f29.totalDetermined]);
}
