import { isPeriod, MONTH_NAMES, type Period, toPeriod } from './period.ts';

/** A page as a person sees it: rows from top to bottom, each with its texts and fields from left to right. */
export type ScreenRows = { text: string; isField: boolean }[][];

export const SCREEN_LIMITS = { boxes: 6000, length: 200 };

const MONTH = `(\\d{1,2}|${MONTH_NAMES.join('|')})`;
const MONTH_FIRST = new RegExp(`(?<![\\d./-])${MONTH}(?: ?[/-] ?| (?:del? |a.o:? )?)(20\\d\\d)\\b`);
const YEAR_FIRST = /\b(20\d\d)-?(\d\d)(?![\d./-])/;

/** The month that follows the word «Período», beside it or under it. */
export function periodOnScreen(rows: ScreenRows): Period | null {
  const lines = rows.map((row) => row.map(({ text }) => text.toLowerCase()).join(' '));
  for (const [index, line] of lines.entries()) {
    const at = line.search(/per[ií]odo(?! anterior| siguiente)/);
    if (at < 0) continue;
    const near = [line.slice(at), ...lines.slice(index + 1, index + 3)].join(' ').replace(/\s+/g, ' ');
    const [, year = '', month = ''] = YEAR_FIRST.exec(near) ?? [];
    const [, named = month, after = year] = MONTH_FIRST.exec(near) ?? [];
    const periods = [
      toPeriod(Number(year), Number(month)),
      toPeriod(Number(after), Number(named) || (MONTH_NAMES as readonly unknown[]).indexOf(named) + 1),
    ];
    const found = periods.find(isPeriod);
    if (found) return found;
  }
  return null;
}
