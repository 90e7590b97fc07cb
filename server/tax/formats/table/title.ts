import { RUT_DASHES, type Rut, readRut } from '../../../../lib/domain/rut.ts';
import type { Header } from './header.ts';
import { RowCursor } from './rows.ts';

const LONGEST_TITLE = 4000;
const LABELLED_RUT = new RegExp(`\\bRUT\\b\\W{0,4}([\\d.]{5,12} ?[${RUT_DASHES}] ?[\\dK])`, 'i');

/** All the text above a table's header, as one line. */
export function titleOf({ rows, line }: Header): string {
  const above = new RowCursor(rows.text, String.fromCharCode(rows.separator));
  above.width = rows.width;
  let title = '';
  for (const cells of above) {
    if (above.line >= line) break;
    title += ` ${cells.join(' ')}`;
  }
  return title.replace(/[\s"]+/g, ' ').slice(-LONGEST_TITLE);
}

/** The valid RUT that follows the word `RUT`. */
export function rutInTitle(title: string): Rut | null {
  const reading = readRut(LABELLED_RUT.exec(title)?.[1] ?? '');
  return reading.ok ? reading.rut : null;
}
