import { ACCEPTED_FILES } from '../formats/foreign-files.ts';
import { headingKey, headingsVerdict, headOf, MOST_TITLE_ROWS, SEPARATORS } from '../formats/table/header.ts';
import { RowCursor } from '../formats/table/rows.ts';
import { Unreadable } from '../formats/unreadable.ts';
import { isRegisterHeading } from '../records/rcv/headings.ts';
import { isF29Heading } from '../records/returns/table-layout.ts';

const isKnown = (key: string): boolean => isRegisterHeading(key) || isF29Heading(key);

/** Of the first rows, under any separator: that with most known headings, else with most words. */
function likeliestHeader(texts: readonly Buffer[]): string[] {
  let best = { cells: [] as string[], score: 1 };
  for (const rows of texts.flatMap((text) => SEPARATORS.map((separator) => new RowCursor(headOf(text), separator))))
    for (let row = 0; row <= MOST_TITLE_ROWS; row++) {
      const cells = rows.next() ?? [];
      const words = cells.filter((cell) => /\p{L}/u.test(cell));
      const score = words.length + 100 * words.map(headingKey).filter(isKnown).length;
      if (score > best.score) best = { cells, score };
    }
  return best.cells;
}

/** The refusal of a file, or of a workbook's sheets, that no reader takes. */
export function unknownTable(texts: readonly Buffer[]): Unreadable {
  const verdict = headingsVerdict(likeliestHeader(texts), isKnown);
  return new Unreadable(
    'unknown-kind',
    ['no es de un tipo conocido: no se reconocen sus columnas como las de un registro.', verdict, ACCEPTED_FILES]
      .filter(Boolean)
      .join(' '),
  );
}
