import { formatRut, RUT_DASHES, readRut } from '../../../lib/domain/rut.ts';
import { type ProblemLog, quoted } from '../formats/problems.ts';
import {
  columnsOf,
  findHeader,
  type Header,
  headOf,
  isFootnote,
  isTotalsLabel,
  repeatsHeader,
  SEPARATORS,
} from '../formats/table/header.ts';
import { writtenRut } from '../formats/table/numbers.ts';
import { RowCursor } from '../formats/table/rows.ts';
import { Unreadable } from '../formats/unreadable.ts';
import type { Found, ListedRut } from '../intake/reading.ts';

const PRINTED_RUT = new RegExp(String.raw`\d[\d.]{4,12}\s?[${RUT_DASHES}]\s?[\dkK](?![\p{L}\d])`, 'u');
const LEADING_RUT = new RegExp(`^(${PRINTED_RUT.source})[\\s:,-]*(.*)$`, 'u');
const NAME_HEADING = /^(razonsocial|nombre|cliente|contribuyente|empresa|proveedor)/;
const SAMPLED_ROWS = 50;

const isRutHeading = (key: string): boolean =>
  /^ruts?(de|del)?(l[oa]s?)?(cliente|contribuyente|empresa|proveedor)?e?s?$/.test(key);

const looksLikeRut = (cell: string): boolean =>
  LEADING_RUT.test(cell) || (/^\d{7,8}[\dkK]$/.test(cell) && readRut(cell).ok);

class RutCollector {
  readonly ruts: ListedRut[] = [];
  private readonly seen = new Set<string>();
  private readonly log: ProblemLog;

  constructor(log: ProblemLog) {
    this.log = log;
  }

  add(line: number, written: string, name: string | undefined): void {
    const reading = readRut(written);
    const rut = reading.ok ? reading.rut : written.slice(0, 40);
    if (!reading.ok) this.log.add(line, written ? `${quoted(written)}: ${reading.message}` : 'La fila no trae RUT.');
    if (!written || this.seen.has(rut)) return;
    this.seen.add(rut);
    this.ruts.push({ line, rut, name: name || null, valid: reading.ok });
    // One number in eleven passes for another RUT when its check digit was left out.
    if (reading.ok && /^\d{1,8}$/.test(written.replaceAll('.', '')))
      this.log.add(
        line,
        `${quoted(written)} no trae guion y se leyó como ${formatRut(rut)}. Revisa que incluya su dígito verificador.`,
      );
  }
}

function readUnderHeader(header: Header, list: RutCollector): void {
  const rut = header.keys.findIndex(isRutHeading);
  const name = header.keys.findIndex((key) => NAME_HEADING.test(key));
  const { digit } = columnsOf({ digit: ['dv', 'digito', 'digitoverificador'] }, header.keys);
  for (const cells of header.rows) {
    const written = writtenRut(cells[rut] ?? '', cells[digit]);
    const aside = repeatsHeader(header, cells) || isFootnote(cells) || cells.some(isTotalsLabel);
    if (!aside || looksLikeRut(written)) list.add(header.rows.line, written, cells[name]);
  }
}

function sampleOf(text: Buffer, separator: string): string[][] {
  const rows = new RowCursor(headOf(text), separator);
  rows.width = 1;
  return Array.from({ length: SAMPLED_ROWS }, () => rows.next()).filter((cells) => cells !== null);
}

/** With no header, a list is a file most of whose rows have a RUT and little else. */
function readBare(text: Buffer, list: RutCollector): void {
  const samples = SEPARATORS.map((separator) => {
    const rows = sampleOf(text, separator);
    const exact = rows.flat().filter((cell) => looksLikeRut(cell) && !LEADING_RUT.exec(cell)?.[2]).length;
    return { separator, rows, exact, withRut: rows.filter((cells) => cells.some(looksLikeRut)) };
  });
  const [best] = samples.sort((a, b) => b.exact - a.exact);
  if (!best || best.withRut.length === 0 || best.withRut.length < best.rows.length / 2) return;
  if (
    best.withRut.every((cells) => cells.filter((cell) => /^[\d/.: -]+$/.test(cell) && !looksLikeRut(cell)).length >= 3)
  )
    throw new Unreadable(
      'unknown-kind',
      'parece un registro o una tabla sin su fila de encabezado. Usa el archivo original, con los nombres de las columnas.',
    );
  const rows = new RowCursor(text, best.separator);
  rows.width = 1;
  for (const cells of rows) {
    const found = cells.flatMap((cell) => (looksLikeRut(cell) ? [LEADING_RUT.exec(cell) ?? [cell, cell]] : []));
    const name = cells.find((cell) => !looksLikeRut(cell) && /\p{L}{2}/u.test(cell));
    for (const [, rut = '', rest] of found) list.add(rows.line, rut, rest || name);
    const isTitle = list.ruts.length === 0 && !/^\d/.test(cells.join(''));
    if (found.length === 0 && !isTitle && !isFootnote(cells)) list.add(rows.line, cells.find(Boolean) ?? '', undefined);
  }
}

/** A spreadsheet of clients or suppliers. Null if the text is not one. */
export function readRutList(text: Buffer, log: ProblemLog): Found | null {
  const list = new RutCollector(log);
  const header = findHeader(text, (keys, cells) => keys.some(isRutHeading) && !cells.some(looksLikeRut));
  if (header?.keys.some((key) => /^(folio|monto(neto|iva|total)|brutos?)$/.test(key))) return null;
  if (header) readUnderHeader(header, list);
  else readBare(text, list);
  const { ruts } = list;
  if (header && ruts.length === 0) throw new Unreadable('empty', 'es una lista de RUT sin ningún RUT.');
  if (ruts.length === 0) return null;
  return {
    kind: 'rut-list',
    rut: null,
    documents: ruts.filter(({ valid }) => valid).length,
    content: { kind: 'ruts', ruts },
  };
}
