import { SCREEN_LIMITS, type ScreenRows } from '@/lib/domain/screen-rows';
import { isField, isReadable } from '../sii.content/fields';
import { displayedText, displayedTexts, isDisplayed, oneLine } from './displayed';

interface Box {
  text: string;
  isField: boolean;
  rect: DOMRect;
}

/** The codes of its totals, which no F29 lacks. */
export const showsF29 = (): boolean =>
  /53[78]/.test(document.body.textContent) &&
  [/(?<![\d.])0?53[78](?![\d.])/, /(?<![\d.])0{0,2}91(?![\d.])/].every((code) =>
    code.test(displayedText(document.body)),
  );

function rectOf(node: Text, from: number, to: number): DOMRect {
  const range = new Range();
  range.setStart(node, from);
  range.setEnd(node, to);
  return range.getBoundingClientRect();
}

/** Each text, or each of its lines where the page keeps them. */
function* textBoxes(): Generator<Box> {
  for (const node of displayedTexts()) {
    const holder = node.parentElement as Element;
    const cell = holder.closest('td, th');
    const keepsLines = getComputedStyle(holder).whiteSpace.startsWith('pre');
    for (const { 0: piece, index } of node.data.matchAll(keepsLines ? /\S.*/g : /\S.*/gs)) {
      const text = oneLine(piece);
      // A cell is as tall as its row, wherever its text is aligned.
      const fillsCell = cell && oneLine(cell.textContent) === text && !cell.querySelector('input, select');
      const rect = fillsCell ? cell.getBoundingClientRect() : rectOf(node, index, index + piece.length);
      yield { text, isField: false, rect };
    }
  }
}

/** Fields, filled in or not, and empty cells: both show that a code has no value. */
function* otherBoxes(): Generator<Box> {
  for (const element of document.querySelectorAll('input, select, td')) {
    if (!isDisplayed(element)) continue;
    const rect = element.getBoundingClientRect();
    if (!isField(element)) {
      if (!element.textContent.trim() && !element.querySelector('input')) yield { text: '', isField: false, rect };
    } else if (element.matches('[type=checkbox]')) {
      yield { text: element.matches(':checked') ? '1' : '', isField: true, rect };
    } else if (isReadable(element)) {
      const text = element instanceof HTMLSelectElement ? (element.selectedOptions[0]?.text ?? '') : element.value;
      yield { text: oneLine(text), isField: true, rect };
    }
  }
}

const middleOf = ({ top, bottom }: DOMRect) => (top + bottom) / 2;

/** What stands side by side, whatever its markup. The shortest boxes mark the rows, and taller ones join the nearest. */
export function copyRows(): ScreenRows {
  const boxes = [...textBoxes(), ...otherBoxes()].filter(({ rect }) => rect.width > 1 && rect.height > 1);
  const rows: { middle: number; boxes: Box[] }[] = [];
  for (const box of boxes.slice(0, SCREEN_LIMITS.boxes).sort((a, b) => a.rect.height - b.rect.height)) {
    const distance = ({ middle }: { middle: number }) => Math.abs(middle - middleOf(box.rect));
    const [row] = rows.filter((row) => distance(row) < box.rect.height / 2).sort((a, b) => distance(a) - distance(b));
    if (row) row.boxes.push(box);
    else rows.push({ middle: middleOf(box.rect), boxes: [box] });
  }
  return rows
    .sort((a, b) => a.middle - b.middle)
    .map((row) =>
      row.boxes
        .sort((a, b) => a.rect.left - b.rect.left)
        .map(({ text, isField }) => ({ text: text.slice(0, SCREEN_LIMITS.length), isField })),
    );
}
