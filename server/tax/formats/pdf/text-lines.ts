import { UPLOAD_LIMITS } from '../../../../lib/domain/upload-limits.ts';
import { Unreadable } from '../problems.ts';

const EVENT = 'unhandledRejection';

function ignoreIfFromPdfJs(reason: unknown): void {
  const fromPdfJs =
    reason instanceof Error && /^(XRef\w+|ParserEOFException|FormatError|AbortException)$/.test(reason.name);
  if (!fromPdfJs && process.listeners(EVENT).every((listener) => listener === ignoreIfFromPdfJs)) throw reason;
}

/** PDF.js fetches pages ahead and never awaits those that are damaged, and Node would end the process for it. */
async function withoutStrayRejections<Result>(read: () => Promise<Result>): Promise<Result> {
  process.on(EVENT, ignoreIfFromPdfJs);
  try {
    return await read();
  } finally {
    await new Promise((resolve) => setImmediate(resolve));
    process.off(EVENT, ignoreIfFromPdfJs);
  }
}

export interface Word {
  text: string;
  left: number;
  right: number;
  /** More than a space lies before it, so it opens a cell. */
  opensCell: boolean;
}

export interface TextLine {
  page: number;
  /** Points from the top of the page. */
  y: number;
  words: Word[];
  /** The words joined by spaces, in capitals, with no accents and one kind of dash: for matching. */
  plain: string;
}

/** A stretch of text as the PDF draws it. */
interface Run {
  text: string;
  left: number;
  y: number;
  width: number;
  size: number;
}

const MOST_RUNS_IN_A_PAGE = 20_000;
const MOST_CHARACTERS_IN_A_RUN = 2000;
// Gaps and drifts, as shares of the font's size.
const SAME_LINE = 0.45;
const SAME_WORD = 0.12;
const SAME_CELL = 0.65;

/** Roughly Helvetica's, to place words inside a run, whose own width alone is known. */
function widthOf(text: string): number {
  let width = 0;
  for (const letter of text) width += /[ .,:;Iiljt/()[\]]/.test(letter) ? 0.28 : /\p{Lu}/u.test(letter) ? 0.69 : 0.55;
  return width;
}

function wordsOf(runs: Run[]): Word[] {
  const words: Word[] = [];
  for (const run of runs.sort((a, b) => a.left - b.left)) {
    const scale = run.width / (widthOf(run.text) || 1);
    for (const { 0: text, index } of run.text.matchAll(/\S+/g)) {
      const left = run.left + scale * widthOf(run.text.slice(0, index));
      const right = left + scale * widthOf(text);
      const last = words.at(-1);
      const gap = last ? (left - last.right) / run.size : Number.POSITIVE_INFINITY;
      // Bold is sometimes faked by drawing a text twice.
      if (last?.text === text && Math.abs(left - last.left) < 1) continue;
      if (last && index === 0 && Math.abs(gap) < SAME_WORD) Object.assign(last, { text: last.text + text, right });
      else words.push({ text, left, right, opensCell: gap > SAME_CELL || gap < 0 });
    }
  }
  return words;
}

export const textOf = (words: readonly Word[]): string => words.map(({ text }) => text).join(' ');

export const plainText = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .toUpperCase();

export function cellsOf(words: readonly Word[]): Word[][] {
  const cells: Word[][] = [];
  for (const word of words) {
    if (word.opensCell || cells.length === 0) cells.push([]);
    cells.at(-1)?.push(word);
  }
  return cells;
}

function linesOf(runs: Run[], page: number): TextLine[] {
  const rows: { y: number; runs: Run[] }[] = [];
  for (const run of runs.sort((a, b) => a.y - b.y)) {
    const row = rows.at(-1);
    if (row && run.y - row.y <= run.size * SAME_LINE) row.runs.push(run);
    else rows.push({ y: run.y, runs: [run] });
  }
  return rows.flatMap(({ y, runs: inRow }) => {
    const words = wordsOf(inRow).filter(({ text }) => text !== '|');
    const plain = plainText(textOf(words));
    return words.length > 0 ? [{ page, y, words, plain }] : [];
  });
}

async function extract(bytes: Uint8Array): Promise<TextLine[]> {
  const { getResolvedPDFJS } = await import('unpdf');
  const { getDocument, Util } = await getResolvedPDFJS();
  // PDF.js takes over the buffer that it is given, and prints its warnings on standard output.
  const task = getDocument({ data: new Uint8Array(bytes), verbosity: 0, useSystemFonts: true, disableFontFace: true });
  try {
    const pdf = await task.promise;
    if (pdf.numPages > UPLOAD_LIMITS.pdfPages)
      throw new Unreadable('too-large', `tiene más de ${UPLOAD_LIMITS.pdfPages} páginas. Divídelo en varios PDF.`);
    const lines: TextLine[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      if (items.length > MOST_RUNS_IN_A_PAGE)
        throw new Unreadable(
          'too-large',
          `tiene demasiado texto en la página ${number}: no parece un formulario del SII.`,
        );
      const view = page.getViewport({ scale: 1 }).transform;
      const runs = items.flatMap((item): Run[] => {
        if (!('str' in item) || item.str.trim() === '') return [];
        const [size = 0, slant = 0, , , left = 0, y = 0] = Util.transform(view, item.transform) as number[];
        // Watermarks and stamps lie at an angle, across the figures.
        const level = size > 0 && Math.abs(slant) < size / 20;
        return level
          ? [
              {
                text: item.str.slice(0, MOST_CHARACTERS_IN_A_RUN).replace(/\p{Cc}/gu, ' '),
                left,
                y,
                width: item.width,
                size,
              },
            ]
          : [];
      });
      lines.push(...linesOf(runs, number));
    }
    return lines;
  } finally {
    await task.destroy();
  }
}

/** A PDF's text by position, in reading order. The order in which it is drawn glues codes, labels and values together. */
export async function textLines(bytes: Uint8Array): Promise<TextLine[]> {
  try {
    return await withoutStrayRejections(() => extract(bytes));
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    if (error instanceof Error && error.name === 'PasswordException')
      throw new Unreadable('unsupported', 'es un PDF protegido con contraseña. Guárdalo sin ella.');
    throw new Unreadable('damaged', 'es un PDF dañado o incompleto. Descárgalo de nuevo desde el SII.');
  }
}
