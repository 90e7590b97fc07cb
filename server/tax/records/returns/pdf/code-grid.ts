import type { TextLine, Word } from '../../../formats/pdf/text-lines.ts';

/** A code of the form with the text of its value, which is empty where none is printed. */
export interface PrintedCode {
  code: string;
  value: string;
  page: number;
}

interface Placed {
  page: number;
  y: number;
  word: Word;
}

// Distances are in points.
const SAME_EDGE = 7;
const LEAST_COLUMN_WIDTH = 100;
const TALLEST_ROW = 48;

const CODE = /^\[?(\d{2,3}|9\d{3})\]?$/;
const FIGURE = /^[-\u2212$(]*\d[\dOIl.,/-]*[%)]?$/;

export const isCodeWord = ({ text }: Word): boolean => CODE.test(text);

/** The position that most of `positions` share. */
function commonest(positions: number[]): number | undefined {
  const sample = positions.slice(0, 500);
  const support = (position: number): number =>
    sample.filter((other) => Math.abs(other - position) <= SAME_EDGE).length;
  return sample.map((position) => ({ position, votes: support(position) })).sort((a, b) => b.votes - a.votes)[0]
    ?.position;
}

export const opensEntry = (words: readonly Word[], at: number): boolean =>
  CODE.test(words[at]?.text ?? '') && /\p{L}/u.test(words[at + 1]?.text ?? '');

/** Where the left and right lists' codes start. A code is followed by its label, which a value of three digits is not. */
function columnStarts(lines: readonly TextLine[], heading: TextLine | undefined): [number, number] {
  const labelled = lines.flatMap(({ words }) =>
    words.filter((word, at) => opensEntry(words, at) && (word.opensCell || FIGURE.test(words[at - 1]?.text ?? ''))),
  );
  const lefts = labelled.map(({ left }) => left).sort((a, b) => b - a);
  const [headedLeft, headedRight] = (heading?.words ?? []).filter(({ text }) => /^c[oó]d/i.test(text));
  const under = (word: Word | undefined): number | undefined =>
    word && commonest(lefts.filter((left) => Math.abs(left - word.left) < 3 * SAME_EDGE));
  const first =
    under(headedLeft) ??
    Math.min(lefts.at(-1) ?? Number.POSITIVE_INFINITY, headedLeft?.left ?? Number.POSITIVE_INFINITY);
  const second = under(headedRight) ?? commonest(lefts.filter((left) => left > first + LEAST_COLUMN_WIDTH));
  // A code centred beside a wrapped label has no label on its own line.
  const centred = lines
    .flatMap(({ words }) => words)
    .find((word) => headedRight && isCodeWord(word) && Math.abs(word.left - headedRight.left) < 2 * SAME_EDGE)?.left;
  return [first, second ?? centred ?? Number.POSITIVE_INFINITY];
}

/**
 * A line's words for each list. A whole entry followed by a code and its label is the surest cut, and holds where the
 * columns are ragged; otherwise position decides.
 */
function cut({ words }: TextLine, [leftStart, rightStart]: [number, number]): [Word[], Word[]] {
  const spaced = words.slice(1).every(({ opensCell }) => !opensCell);
  const second = words.findIndex((_, at) => {
    const value = words[at - 1];
    return at > 2 && opensEntry(words, at) && value && FIGURE.test(value.text) && (value.opensCell || spaced);
  });
  const code = words[second];
  if (
    code &&
    opensEntry(words, 0) &&
    Math.abs((words[0]?.left ?? 0) - leftStart) <= SAME_EDGE &&
    rightStart < Number.POSITIVE_INFINITY
  )
    return [words.slice(0, second), [{ ...code, left: rightStart }, ...words.slice(second + 1)]];
  const isLeft = ({ left, right }: Word): boolean =>
    spaced && opensEntry(words, 0)
      ? (words[0]?.left ?? 0) < rightStart - SAME_EDGE
      : (left + right) / 2 < rightStart - SAME_EDGE / 2;
  return [words.filter(isLeft), words.filter((word) => !isLeft(word))];
}

function readColumn(lines: readonly TextLine[], start: number): PrintedCode[] {
  const codes: (Placed & { value: string })[] = [];
  const figures: (Placed & { alone: boolean })[] = [];
  for (const { page, y, words: all } of lines) {
    const words = all.filter(({ text }) => !/^[-+=%\u2212]$/.test(text));
    // Not always the first word: a long label of the other list may run into this one.
    const code = words.find((word) => isCodeWord(word) && Math.abs(word.left - start) <= SAME_EDGE);
    const last = words.at(-1);
    if (code) codes.push({ page, y, word: code, value: '' });
    if (!last || !FIGURE.test(last.text) || last === code) continue;
    const currency = words.at(-2)?.text === '$' && words.at(-2)?.opensCell;
    figures.push({
      page,
      y,
      word: currency ? { ...last, opensCell: true } : last,
      alone: words.length <= (code ? 2 : 1),
    });
  }

  // A label may end in a number (`LEY 21133`) or wrap onto one. A value has its own cell, or ends where the values do.
  const apart = figures.filter(
    ({ word, alone }) => word.opensCell && (!alone || word.right > start + LEAST_COLUMN_WIDTH),
  );
  const edge = commonest(apart.map(({ word }) => word.right));
  const values = figures.filter(
    (figure) => edge === undefined || apart.includes(figure) || Math.abs(figure.word.right - edge) <= SAME_EDGE,
  );
  const strays = values.filter(({ page, y, word }) => {
    const beside = codes.find((code) => code.page === page && code.y === y);
    if (beside) beside.value = word.text;
    return !beside;
  });
  // Beside a label that wraps, the value may sit on another line than its code.
  for (const { page, y, word } of strays) {
    const above = codes.findLast((code) => code.page === page && code.y < y && y - code.y < TALLEST_ROW);
    const below = codes.find((code) => code.page === page && code.y > y && code.y - y < TALLEST_ROW / 4);
    const nearest = [above, below].find((code) => code && !code.value);
    if (nearest) nearest.value = word.text;
  }
  return codes.map(({ word, value, page }) => ({ code: word.text, value, page }));
}

/** The body of a printed F29: side by side, independent lists of code, label and value. */
export function readCodeGrid(lines: readonly TextLine[], heading: TextLine | undefined): PrintedCode[] {
  const starts = columnStarts(lines, heading);
  const halves = lines.map((line) => cut(line, starts));
  return starts.flatMap((start, side) =>
    readColumn(
      lines.map((line, at) => ({ ...line, words: halves[at]?.[side] ?? [] })),
      start,
    ),
  );
}
