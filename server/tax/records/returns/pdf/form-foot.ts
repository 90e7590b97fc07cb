import { cellsOf, type TextLine, textOf, type Word } from '../../../formats/pdf/text-lines.ts';
import { WAIVER_BAND } from '../../../forms/f29/lines.ts';
import { readCode } from '../codes.ts';
import { isCodeWord, opensEntry, type PrintedCode } from './code-grid.ts';

// In the block under the two lists the label comes first, then the code, the value if there is one, and a sign.

const VALUE = String.raw`\]?(?: \$? ?(\d[^ +=]*))?`;

const LABELS = { 91: 'PLAZO LEGAL', 92: 'IPC', 93: 'MULTAS?', 94: 'RECARGOS?', 795: 'CONDONACION' };

/** A label with its own code is a total whatever else shares the line. */
const LABELLED = Object.entries(LABELS).map(
  ([code, label]) => new RegExp(String.raw`${label}:? \[?0?(${code})${VALUE}(?: ?[-+=](?: |$)|$)`),
);
const ANY_LABEL = new RegExp(
  String.raw`(?:TOTAL|IPC|REAJUSTE|INTERES|MULTA|CONDONACION)\D*? \[?0?(9[1-4]|795|547|595)${VALUE}(?: ?[-+=])?$`,
);
/** Where the label wraps above and below it. */
const NO_LABEL = new RegExp(String.raw`^\[?(9[1-4]|795)${VALUE} [-+=]$`);

function matchIn({ plain, words }: TextLine): RegExpExecArray | null {
  for (const pattern of [...LABELLED, NO_LABEL]) {
    const match = pattern.exec(plain);
    if (match) return match;
  }
  // `547 TOTAL DETERMINADO 91` is an entry of a list, whose value happens to be 91.
  const match = ANY_LABEL.exec(plain);
  return match && !words.slice(0, -match[0].split(' ').length).some(isCodeWord) ? match : null;
}

export function totalIn(line: TextLine): PrintedCode | null {
  const [, code, value = ''] = matchIn(line) ?? [];
  return code ? { code, value, page: line.page } : null;
}

// Between the two lists and the totals, a late return has rows of boxes: code and label above, and the value below.

/** In points, from a box's code to its value, past a label that wraps. */
const TALLEST_BOX = 36;
const BOXED_VALUE = /^\$? ?\d[\d.,]* ?%?$/;

const inBand = (word: Word): boolean => isCodeWord(word) && WAIVER_BAND.has(readCode(word.text) ?? '');

const entriesOf = ({ words }: TextLine): Word[] => words.filter((_, at) => opensEntry(words, at));

/** Its codes, if the line heads a row of boxes. One such code alone may as well be an entry of a list. */
function headsOf(line: TextLine): Word[] {
  // Where a label wraps above and below its code, the code stands alone.
  const heads = line.words.filter(
    (word, at) => inBand(word) && (word.text.length > 2 || /^\D/.test(line.words[at + 1]?.text ?? '')),
  );
  const isHead = heads[0] === line.words[0] && entriesOf(line).every(inBand);
  const isListed = heads.length === 1 && BOXED_VALUE.test(line.words.at(-1)?.text ?? '');
  return isHead && !isListed ? heads : [];
}

/** The band's codes with their values, and the lines that it takes up. */
export function readWaiverBand(lines: readonly TextLine[]): { codes: PrintedCode[]; taken: Set<TextLine> } {
  const codes: PrintedCode[] = [];
  const taken = new Set<TextLine>();
  let row: { head: TextLine; boxes: Word[] } | null = null;
  for (const line of lines) {
    const boxes = headsOf(line);
    const below = row && (line.page > row.head.page || line.y - row.head.y <= TALLEST_BOX);
    if (boxes.length > 0) row = { head: line, boxes };
    else if (!below || totalIn(line) || entriesOf(line).some((word) => word === line.words[0])) row = null;
    if (!row) continue;
    taken.add(line);
    for (const cell of cellsOf(line.words)) {
      const [first] = cell;
      const centre = ((first?.left ?? 0) + (cell.at(-1)?.right ?? 0)) / 2;
      const box = row.boxes.findLast(({ left }) => left <= centre) ?? row.boxes[0];
      if (box && box !== first && BOXED_VALUE.test(textOf(cell)))
        codes.push({ code: box.text, value: textOf(cell), page: line.page });
    }
  }
  return { codes, taken };
}
