import type { Sheet } from '../facts/books.ts';
import { sum } from '../rounding.ts';
import type { Hit } from './hits.ts';
import { PairIndex } from './pair-index.ts';

/** A document whose key an earlier one had. */
export interface Repeat extends Hit {
  first: Hit;
}

/**
 * Walks the sheets in order. For each row, `entryOf` adds its key to the index and gives its number, or -1 to skip it.
 * The hits' amounts are left at 0.
 */
export function findRepeats(
  sheets: readonly Sheet[],
  entryOf: (sheet: Sheet, index: PairIndex) => (row: number) => number,
): Repeat[] {
  const capacity = sum(sheets, ({ documents }) => documents.count);
  const index = new PairIndex(capacity);
  const [firstSheet, firstRow] = [new Uint16Array(capacity), new Uint32Array(capacity)];
  const repeats: Repeat[] = [];
  sheets.forEach((sheet, sheetNumber) => {
    const entryAt = entryOf(sheet, index);
    for (let row = 0; row < sheet.documents.count; row++) {
      const next = index.size;
      const entry = entryAt(row);
      if (entry === next) {
        firstSheet[entry] = sheetNumber;
        firstRow[entry] = row;
      } else if (entry >= 0) {
        const first = { sheet: sheets[firstSheet[entry] ?? 0] ?? sheet, row: firstRow[entry] ?? 0, amount: 0 };
        repeats.push({ sheet, row, amount: 0, first });
      }
    }
  });
  return repeats;
}
