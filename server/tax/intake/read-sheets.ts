import { ProblemLog, quoted, Unreadable } from '../formats/problems.ts';
import { headOf, isLikeARow } from '../formats/table/header.ts';
import { LF } from '../formats/table/rows.ts';
import { type FileName, sideNamedIn } from '../records/file-name.ts';
import type { Found } from '../records/kind.ts';
import { leftUnread } from '../records/rcv/register.ts';
import { likeliestPeriod } from '../records/rcv/register-month.ts';
import { markIncomplete, readTable, unknownTable } from './read-table.ts';
import type { Content } from './reading.ts';

export interface Read {
  found: Found<Content>;
  log: ProblemLog;
  /** The same month's sales, beside its purchases, or the reverse. */
  other?: Read;
}

/** What a name says of one book is not true of the other. */
const nameFor = (side: FileName['side'], name: FileName): FileName =>
  side && side !== name.side ? { ...name, side, purchaseState: null, onlyType: null } : name;

const monthOf = ({ found: { kind, content } }: Read) =>
  'documents' in content ? likeliestPeriod(content.documents, kind === 'purchases') : null;

/** Only its dates show that a second book is of the month, and its RUT of the taxpayer, that the file is stored under. */
function isOtherBook(first: Read, second: Read): boolean {
  const [one, other] = [first.found, second.found];
  return (
    [one.kind, other.kind].sort().join() === 'purchases,sales' &&
    (!other.rut || other.rut === one.rut) &&
    other.documents > 0 &&
    monthOf(second) === (one.period ?? monthOf(first))
  );
}

/** A title above the first book speaks for both. */
const beside = ({ rut, period }: Found<Content>, other: Read): Read => ({
  ...other,
  found: { ...other.found, rut, period },
});

function orFault<Result>(read: () => Result): Result | Unreadable {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return error;
    throw error;
  }
}

/** A table, with the other book if that starts below it. Null if it is of no known kind. */
export function readSheet(text: Buffer, name: FileName): Read | null {
  const log = new ProblemLog();
  const table = readTable(text, name, log);
  if (!table) return null;
  const { otherBook, ...found } = table;
  if (!otherBook) return { found, log };
  const { line, position } = otherBook;
  const side = found.kind === 'purchases' ? 'sales' : 'purchases';
  // Empty lines stand for the first book, so that every row keeps its number.
  const rest = Buffer.concat([Buffer.alloc(line - 1, LF), otherBook.text.subarray(position)]);
  const restLog = new ProblemLog();
  const below = orFault(() => readTable(rest, nameFor(side, name), restLog));
  if (below && !(below instanceof Unreadable)) {
    const { otherBook: third, ...second } = below;
    const other = { found: second, log: restLog };
    // A third table is more of the first book, and may be followed by more of the second.
    if (third) markIncomplete(found, log, third.line, `Aquí sigue el primer libro, ${leftUnread(third.line)}`);
    else if (isOtherBook({ found, log }, other)) return { found, log, other: beside(found, other) };
  }
  log.add(line, `Aquí empieza un libro de ${side === 'sales' ? 'ventas' : 'compras'}, ${leftUnread(line)}`);
  return { found, log };
}

const holdsRows = (text: Buffer): boolean =>
  headOf(text)
    .toString()
    .split('\n', 50)
    .some((row) => isLikeARow([row]));

/** A list of RUTs, or a summary, is most often there for the sake of another sheet. */
const rankOf = ({ found: { kind } }: Read): number => (kind === 'rut-list' ? 2 : Number(kind.endsWith('-summary')));

/** The first sheet with records, and one with the other book. Any other with data is named, so that none is lost unseen. */
export async function readWorkbook(bytes: Uint8Array, name: FileName): Promise<Read> {
  const { readSheets } = await import('../formats/table/spreadsheet.ts');
  const sheets = await readSheets(bytes);
  const readings = sheets.map(({ name: sheet, text }) => {
    // A lone sheet may keep the name of the template that it was copied from.
    const side = sheets.length > 1 || !name.side ? sideNamedIn(sheet.toUpperCase()) : null;
    return { sheet, text, read: orFault(() => readSheet(text, nameFor(side, name))) };
  });
  const fault = readings.find(({ read }) => read instanceof Unreadable)?.read;
  const [chosen, ...others] = readings
    .flatMap(({ sheet, read }) => (read && !(read instanceof Unreadable) ? { sheet, ...read } : []))
    .sort((a, b) => rankOf(a) - rankOf(b));
  if (!chosen || (fault && chosen.found.kind === 'rut-list'))
    throw fault ?? unknownTable(sheets.map(({ text }) => text));
  for (const read of others) {
    const { kind } = read.found;
    if (kind === 'rut-list' && chosen.found.kind !== kind) continue;
    const message = `No se leyó la hoja ${quoted(read.sheet)}. Guárdala como un archivo aparte.`;
    // It may be the rest of the same record.
    const same = [chosen, chosen.other].find((each) => each?.found.kind === kind && kind !== 'f29');
    if (same) markIncomplete(same.found, same.log, 1, message);
    else if (!chosen.other && !read.other && isOtherBook(chosen, read)) chosen.other = beside(chosen.found, read);
    else chosen.log.add(1, message);
  }
  for (const { sheet, text, read } of readings)
    if ((!read || read instanceof Unreadable) && holdsRows(text))
      chosen.log.add(
        1,
        `La hoja ${quoted(sheet)} trae datos que no se reconocen, y no se leyó. Súbela como un archivo aparte.`,
      );
  return chosen;
}
