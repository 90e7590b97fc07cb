import type { TextLine } from '../../../formats/pdf/text-lines.ts';
import { isCodeWord, type PrintedCode } from './code-grid.ts';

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
