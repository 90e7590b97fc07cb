import { readF29Table } from './f29/table.ts';
import { isF29Header } from './f29/table-layout.ts';
import type { FileName } from './file-name.ts';
import type { ProblemLog } from './problems.ts';
import { isRegisterHeader } from './rcv/layout.ts';
import { readRegister } from './rcv/register.ts';
import { isSummaryHeader, readSummary } from './rcv/summary.ts';
import type { Found } from './reading.ts';
import { registryListOf } from './registry/lists.ts';
import { readRutList } from './rut-list.ts';
import { findHeader } from './table/header.ts';
import { countOf, LF, RowCursor } from './table/rows.ts';

const isKnownHeader = (keys: string[], cells: string[]): boolean =>
  keys.length > 1 &&
  (isRegisterHeader(keys) || isSummaryHeader(keys) || registryListOf(keys) !== null || isF29Header(keys, cells));

/** An Excel that expects commas keeps each of the SII's lines in one cell, and may save it in quotes. */
function unwrapped(text: Buffer): Buffer | null {
  const [first = ''] = text.toString('latin1', 0, 4096).split(/[\r\n]/, 1);
  const inner = /^"([^"]*)",*$|^([^,"]*),+$/.exec(first);
  if (!inner || (inner[1] ?? inner[2] ?? '').split(';').length < 3) return null;
  const rows = new RowCursor(text, ',');
  rows.width = 1;
  const lines: string[] = [];
  while (rows.position < text.length) lines.push(rows.read().filter(Boolean).join(', '));
  return Buffer.from(`${lines.join('\n')}\n`);
}

/** Tells a table's kind by its header and reads it. Null if it is of no known kind. */
export function readTable(utf8: Buffer, name: FileName, log: ProblemLog): Found | null {
  const text = unwrapped(utf8) ?? utf8;
  const header = findHeader(text, isKnownHeader);
  if (!header) return readRutList(text, log);
  const list = registryListOf(header.keys);
  if (list) {
    const documents = countOf(text, LF) + Number(text.at(-1) !== LF) - header.line;
    return {
      kind: 'registry',
      rut: null,
      documents: Math.max(0, documents),
      content: { kind: 'registry', list, text },
    };
  }
  if (isSummaryHeader(header.keys)) return readSummary(header, name, log);
  return isRegisterHeader(header.keys) ? readRegister(header, name, log) : readF29Table(header, log);
}
