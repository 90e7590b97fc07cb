import { cellsOf, plainText, type TextLine, textOf, type Word } from './text-lines.ts';

/** A row of a table of two columns. Either side may take several lines. */
export interface LabelledField {
  /** As `TextLine.plain`. */
  label: string;
  values: Word[][];
  /** Every line that holds a part of it. */
  lines: TextLine[];
}

interface Piece {
  line: TextLine;
  y: number;
  words: Word[];
}

// Distances are in points.
const PAGE = 10_000;
const LEAST_LABEL_WIDTH = 60;
const SAME_EDGE = 5;
const SAME_HEIGHT = 3;
const TALLEST_LINE = 18;

const endsLabel = (words: readonly Word[]): boolean => words.at(-1)?.text.endsWith(':') ?? false;

function piecesOf(lines: readonly TextLine[]): { labels: Piece[]; values: Piece[] } {
  const margin = Math.min(...lines.map(({ words }) => words[0]?.left ?? 0)) + LEAST_LABEL_WIDTH;
  const starts = lines.flatMap(
    ({ words }) => cellsOf(words).find(([first]) => first && first.left > margin && !endsLabel(words))?.[0]?.left ?? [],
  );
  const labels: Piece[] = [];
  const values: Piece[] = [];
  const support = (start: number) => starts.filter((other) => Math.abs(other - start) <= SAME_EDGE).length;
  const valueEdge = (starts.toSorted((a, b) => support(b) - support(a))[0] ?? Number.POSITIVE_INFINITY) - SAME_EDGE;
  for (const line of lines) {
    const { words } = line;
    const y = line.page * PAGE + line.y;
    const cut = words.findIndex(
      (word, at) => (word.left >= valueEdge && word.opensCell) || (at > 0 && endsLabel(words.slice(0, at))),
    );
    if (cut !== 0) labels.push({ line, y, words: cut < 0 ? words : words.slice(0, cut) });
    if (cut >= 0) values.push({ line, y, words: words.slice(cut) });
  }
  return { labels, values };
}

/** A label wraps until its colon. */
function joinWrapped(pieces: readonly Piece[]): Piece[][] {
  const labels: Piece[][] = [];
  for (const [at, piece] of pieces.entries()) {
    const last = pieces[at - 1];
    const closes = pieces.slice(at, at + 2).some(({ words }) => endsLabel(words));
    if (last && closes && !endsLabel(last.words) && piece.y - last.y <= TALLEST_LINE) labels.at(-1)?.push(piece);
    else labels.push([piece]);
  }
  return labels;
}

/** Whether the lines from `from` on make a block of their own whose middle is at `centre`. */
function isCentred(values: readonly Piece[], from: number, centre: number): boolean {
  const top = values[from]?.y ?? 0;
  const last = values.findIndex(({ y }) => Math.abs(y - (2 * centre - top)) <= SAME_HEIGHT);
  const gapAbove = (at: number): number => (values[at]?.y ?? 0) - (values[at - 1]?.y ?? Number.NEGATIVE_INFINITY);
  return (
    last > from && values.slice(from + 1, last + 1).every((_, at) => gapAbove(from + 1 + at) <= gapAbove(from) + 1)
  );
}

/** A label stands at the middle of its value's lines, so these may start above it; or at their top. */
export function labelledFields(lines: readonly TextLine[]): LabelledField[] {
  const { labels, values } = piecesOf(lines);
  const fields: { label: Piece[]; values: Piece[] }[] = [];
  let next = 0;
  for (const label of joinWrapped(labels)) {
    const [top, bottom] = [label[0]?.y ?? 0, label.at(-1)?.y ?? 0];
    const centre = (top + bottom) / 2;
    const isAbove = () => (values[next]?.y ?? top) < top - SAME_HEIGHT;
    while (isAbove() && !isCentred(values, next, centre)) {
      const value = values[next++] as Piece;
      fields.at(-1)?.values.push(value);
    }
    const end = Math.max(bottom, 2 * centre - (values[next]?.y ?? centre)) + SAME_HEIGHT;
    const own: Piece[] = [];
    while ((values[next]?.y ?? Number.POSITIVE_INFINITY) <= end) own.push(values[next++] as Piece);
    fields.push({ label, values: own });
  }
  fields.at(-1)?.values.push(...values.slice(next));
  return fields.map(({ label, values: own }) => ({
    label: plainText(label.map(({ words }) => textOf(words)).join(' ')),
    values: own.map(({ words }) => words),
    lines: [...label, ...own].map(({ line }) => line),
  }));
}
