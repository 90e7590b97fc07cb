import type { Period } from '../../../../lib/domain/period.ts';
import type { Rut } from '../../../../lib/domain/rut.ts';
import { cellsOf, type TextLine, textOf, type Word } from '../../formats/pdf/text-lines.ts';
import type { TaxReturn } from '../parts.ts';
import { isCorrection } from '../returns/codes.ts';
import { dateIn, rutIn, valueAfter } from '../returns/pdf/f29-form.ts';
import { f22From, periodOfTaxYear, statesF22Line } from './codes.ts';

export interface PrintedF22 {
  page: number;
  period: Period;
  rut: Rut | null;
  /** `none` where the paper says that none was filed; null where it shows neither. */
  filed: TaxReturn | 'none' | null;
}

type Entry = Parameters<typeof f22From>[0][number];

const TITLE = /\bFORM(\.|ULARIO) ?(N\S? ?)?22\b|IMPUESTOS ANUALES A LA RENTA/;
const TAX_YEAR = /\bANO TRIBUTARIO:? ?(20\d{2})\b/;
const NOT_FILED = /NO (SE )?(REGISTRAN?|EXISTEN?) DECLARACION/;
const FOOT = /\bREMANENTE DE CREDITO\b.*\bIMPUESTO A PAGAR\b|^REMANENTE DE CREDITO$/;
const FOOT_CODES = /^0?(8[567]|39|9[0-4]|795)$/;
/** It may be fused with the start of a label. */
const CODE = /^(\d{1,4})(?![\d.,/-])/;
const FIGURE = /^[-+\u2212]?\d[\d.,]*$/;

// Distances are in points.
const CODE_WIDTH = 20;
const SAME_EDGE = 12;
const TALLEST_ROW = 20;

export const isF22 = (lines: readonly TextLine[]): boolean => lines.slice(0, 12).some(({ plain }) => TITLE.test(plain));

/** One column of boxes. A code is at its left edge and an amount at its right; labels, with their own numbers, lie between. */
function readColumn(lines: readonly TextLine[], belongs: (word: Word) => boolean): Entry[] {
  const own = lines.map((line) => ({ ...line, words: line.words.filter(belongs) }));
  const edge = (words: (Word | undefined)[], pattern: RegExp, of: 'left' | 'right') =>
    words.flatMap((word) => (word && pattern.test(word.text) ? word[of] : []));
  const left = Math.min(
    ...edge(
      own.map(({ words }) => words[0]),
      CODE,
      'left',
    ),
  );
  const right = Math.max(
    ...edge(
      own.map(({ words }) => words.at(-1)),
      FIGURE,
      'right',
    ),
  );
  const entries: (Entry & { y: number })[] = [];
  for (const { page, y, words } of own) {
    const [first, last] = [words[0], words.at(-1)];
    const code = first && first.left - left < CODE_WIDTH && CODE.exec(first.text)?.[1];
    if (code) entries.push({ code, value: '', line: page, y });
    const open = entries.at(-1);
    const isAmount = last && FIGURE.test(last.text) && right - last.right < SAME_EDGE && !(code && last === first);
    if (isAmount && open?.line === page && y - open.y < TALLEST_ROW) open.value ||= last.text;
  }
  return entries;
}

/** By position, since a code on the right may run into the amount on its left. */
function readBody(lines: readonly TextLine[]): Entry[] {
  const words = lines.flatMap((line) => line.words);
  const middle = (Math.min(...words.map(({ left }) => left)) + Math.max(...words.map(({ right }) => right))) / 2;
  const startsRight = lines.some(({ words: own }) =>
    own.some(({ text, left }) => CODE.test(text) && left > middle && left < middle + 3 * CODE_WIDTH),
  );
  const isLeft = ({ left }: Word) => !startsRight || left < middle;
  return [...readColumn(lines, isLeft), ...readColumn(lines, (word) => !isLeft(word))];
}

/** There a label may come before its code or after it. */
const readFoot = (lines: readonly TextLine[]): Entry[] =>
  lines.flatMap(({ page, words }) => {
    const cells = cellsOf(words).map((cell) => ({
      code: cell[0]?.text ?? '',
      text: textOf(cell).replace(/ [+=]$/, ''),
    }));
    return cells.flatMap(({ code }, at) => {
      const next = cells.slice(at + 1).find((cell) => FOOT_CODES.test(cell.code) || FIGURE.test(cell.text));
      return FOOT_CODES.test(code) && next && !FOOT_CODES.test(next.code) ? { code, value: next.text, line: page } : [];
    });
  });

const MOST_LINES_IN_A_FORM = 600;

function readForm(period: Period, all: readonly TextLine[]): PrintedF22 {
  const lines = all.slice(0, MOST_LINES_IN_A_FORM);
  const page = lines[0]?.page ?? 1;
  const footAt = lines.findIndex(({ plain }) => FOOT.test(plain));
  // The head ends with the e-mail's box, or else with the title.
  const headEnd = Math.max(
    lines
      .slice(0, 30)
      .findIndex(({ words }) => words.some(({ text, opensCell }, at) => text === '55' && (opensCell || at === 0))),
    0,
  );
  const body = lines.slice(headEnd + 1, footAt < 0 ? undefined : footAt);
  const filed = f22From([...readBody(body), ...readFoot(footAt < 0 ? [] : lines.slice(footAt))], period);
  const head = lines.slice(0, headEnd + 12);
  const rut = valueAfter(head, /\bROL UNICO TRIBUTARIO\b|\bR\.?U\.?T\b(?! DEL REPRESENTANTE)/, rutIn);
  if (!statesF22Line(filed))
    return { page, period, rut, filed: lines.some(({ plain }) => NOT_FILED.test(plain)) ? 'none' : null };
  return {
    page,
    period,
    rut,
    filed: {
      ...filed,
      folio: valueAfter(
        head,
        /\bFOLIO\b|\b0?7 N\S?(?= \d)/,
        (text) => /(?<![\d.])\d{6,}(?![\d.]| ?-)/.exec(text)?.[0] ?? null,
      ),
      filedOn: valueAfter(lines, /(?<![\d.])315(?![\d.,])|FECHA (DE )?PRESENTACION/, dateIn),
      isCorrection: isCorrection(head.map(({ plain }) => plain).join(' ')),
    },
  };
}

/** The compact F22, several joined, or a Carpeta's section of them. Each opens with its tax year, which its pages repeat. */
export function readF22Pages(lines: readonly TextLine[]): PrintedF22[] {
  const forms: { period: Period; lines: TextLine[] }[] = [];
  for (const line of lines) {
    // A box's label may name a year too, and then stands beside an amount.
    const year = !/\d\.\d{3}$/.test(line.plain) && TAX_YEAR.exec(line.plain)?.[1];
    const period = year && periodOfTaxYear(Number(year));
    if (period && period !== forms.at(-1)?.period) forms.push({ period, lines: [] });
    forms.at(-1)?.lines.push(line);
  }
  return forms.map((form) => readForm(form.period, form.lines));
}
