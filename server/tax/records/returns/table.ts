import { type ProblemLog, quoted } from '../../formats/problems.ts';
import { type Header, headingsVerdict } from '../../formats/table/header.ts';
import { Unreadable } from '../../formats/unreadable.ts';
import type { Found } from '../../intake/reading.ts';
import { f29Layout, hintsAtCode, isF29Heading } from './table-layout.ts';
import { TableReader } from './table-rows.ts';

/** The long form has a row for each code; the wide form, a row for each return and a column for each code. */
export function readF29Table(header: Header, log: ProblemLog): Found {
  const layout = f29Layout(header.keys, header.cells);
  const { period, code, value } = layout.columns;
  const required =
    layout.codeColumns.length > 0 ? { Periodo: period } : { Periodo: period, Codigo: code, Valor: value };
  const missing = Object.entries(required).find(([, column]) => column < 0);
  if (missing)
    throw new Unreadable(
      'unknown-kind',
      `parece una tabla de F29, pero a su encabezado (línea ${header.line}) le falta «${missing[0]}». ${headingsVerdict(header.cells, isF29Heading)}`,
    );
  const used = new Set([...Object.values(layout.columns), ...layout.codeColumns.map(({ column }) => column)]);
  const unused = header.cells.filter((cell, column) => cell && !used.has(column));
  // In the wide form a code that is not there counts as 0.
  const mistyped = layout.codeColumns.length > 0 && unused.find(hintsAtCode);
  if (mistyped)
    throw new Unreadable(
      'ambiguous',
      `tiene una columna ${quoted(mistyped)} (línea ${header.line}) que no es un código del F29. Corrige su título, con un solo código en cada columna.`,
    );
  if (layout.codeColumns.length > 0 && unused.length > 0)
    log.notes.push(
      `No se leyeron estas columnas, cuyo título no es un código del F29: ${unused.slice(0, 10).map(quoted).join(', ')}.`,
    );
  const found = new TableReader(header, layout, log).read();
  if (found.content.kind === 'filings' && found.content.filings.length === 0 && log.count === 0)
    throw new Unreadable('empty', 'es una tabla de F29 sin declaraciones: solo trae el encabezado.');
  return found;
}
