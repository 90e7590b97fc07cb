import { checkDigitOf } from '../../../../lib/domain/rut.ts';
import { UPLOAD_LIMITS } from '../../../../lib/domain/upload-limits.ts';
import { toUtf8 } from '../../formats/bytes.ts';
import { type Problem, quoted, Unreadable } from '../../formats/problems.ts';
import { findHeader, isFootnote } from '../../formats/table/header.ts';
import { readWhole } from '../../formats/table/numbers.ts';
import { CR, LF, lineTooLong, RowCursor } from '../../formats/table/rows.ts';
import { tooLargeUnpacked } from '../../formats/zip/zip.ts';
import type { RegistryBatch, RegistryList } from './lists.ts';
import { BadCell, registryListOf, rowReader } from './lists.ts';
import { type Chunks, memberChunks, wholeOf } from './member-chunks.ts';

export interface RegistryOptions {
  /** Keep the rows of these RUT bodies alone, and spend no time on the others. */
  only?: ReadonlySet<number>;
  /** A ZIP is taken in at once, so how far it has been unpacked is the measure of progress. */
  onUnpacked?: (share: number) => void;
}

const BATCH_BYTES = 256 * 1024;
const COLUMNS_TO_CLOSING_DATE = 8;
const LONGEST_BODY = 999_999_999;

interface Format {
  list: RegistryList;
  separator: string;
  rut: number;
  checkDigit: number;
  /** The last columns may be empty and trimmed away, but none before a closing date. */
  leastCells: number;
  read: ReturnType<typeof rowReader>;
}

/** Reads one file of a bulk list, whole lines at a time. */
class MemberReader {
  /** Null once the file has shown that it is no list, as the table of subtypes beside the names is not. */
  format: Format | null | undefined;
  private readonly member: string;
  private readonly only: RegistryOptions['only'];
  private waiting: Uint8Array[] = [];
  private waitingBytes = 0;
  private nextLine = 1;

  constructor(member: string, { only }: RegistryOptions) {
    this.member = member;
    this.only = only;
  }

  push(bytes: Uint8Array, last: boolean): RegistryBatch | null {
    if (this.format === null) return null;
    this.waiting.push(bytes);
    this.waitingBytes += bytes.length;
    if (this.waitingBytes > UPLOAD_LIMITS.unpackedFileBytes) throw tooLargeUnpacked(UPLOAD_LIMITS.unpackedFileBytes);
    // A text with NULs, as Excel's «Texto Unicode» is, cannot be parted at a byte.
    if (!last && (this.waitingBytes < BATCH_BYTES || this.waiting[0]?.includes(0))) return null;
    const block = Buffer.concat(this.waiting);
    const end = last ? block.length : block.lastIndexOf(LF) + 1 || block.lastIndexOf(CR, -2) + 1;
    if (block.length - end > UPLOAD_LIMITS.lineBytes) throw lineTooLong(this.nextLine);
    this.waiting = [block.subarray(end)];
    this.waitingBytes = block.length - end;
    const rows = this.cursorOver(toUtf8(block.subarray(0, end)));
    return rows && this.format ? this.readRows(rows, this.format) : null;
  }

  private cursorOver(text: Buffer): RowCursor | null {
    if (this.format) return Object.assign(new RowCursor(text, this.format.separator), { nextLine: this.nextLine });
    const header = findHeader(text, (keys) => registryListOf(keys) !== null);
    const list = header && registryListOf(header.keys);
    this.format = list && {
      list,
      separator: String.fromCharCode(header.rows.separator),
      rut: header.keys.indexOf('rut'),
      checkDigit: header.keys.indexOf('dv'),
      leastCells: Math.min(header.keys.filter(Boolean).length - 1, COLUMNS_TO_CLOSING_DATE),
      read: rowReader(list, header.keys),
    };
    return header?.rows ?? null;
  }

  private readRows(cursor: RowCursor, format: Format): RegistryBatch {
    const rows: ReturnType<Format['read']>[] = [];
    const problems: Problem[] = [];
    const { only } = this;
    // The lists quote nothing, so no cell spans lines.
    cursor.width = 1;
    for (;;) {
      if (only && format.rut === 0) skipUnwanted(cursor, only);
      const cells = cursor.next();
      if (!cells) break;
      const written = cells[format.rut] ?? '';
      const body = readWhole(written);
      if (only && typeof body === 'number' && !only.has(body)) continue;
      if ((typeof body !== 'number' || body === 0) && isFootnote(cells)) continue;
      try {
        const digit = (cells[format.checkDigit] ?? '').toUpperCase().replace('.0', '');
        if (typeof body !== 'number' || body < 1 || body > LONGEST_BODY || checkDigitOf(body) !== digit)
          throw new BadCell(`${quoted(`${written}-${digit}`)} no es un RUT válido.`);
        if (cells.length < format.leastCells) throw new BadCell('La fila está cortada: le faltan columnas.');
        rows.push(format.read(body, cells));
      } catch (error) {
        if (!(error instanceof BadCell)) throw error;
        problems.push({ line: cursor.line, message: error.message });
      }
    }
    this.nextLine = cursor.nextLine;
    return { list: format.list, member: this.member, rows, problems } as RegistryBatch;
  }
}

/** Moves past the lines that plainly start with another RUT, without decoding them. */
function skipUnwanted(cursor: RowCursor, wanted: ReadonlySet<number>): void {
  const { text } = cursor;
  for (;;) {
    let at = cursor.position;
    let body = 0;
    for (; ((text[at] ?? 0) - 48) >>> 0 < 10; at++) body = body * 10 + (text[at] as number) - 48;
    const end = text[at] === cursor.separator && !wanted.has(body) ? text.indexOf(LF, at) : -1;
    if (end < 0) return;
    cursor.position = end + 1;
    cursor.nextLine++;
  }
}

async function* asText(name: string, chunks: Chunks): AsyncGenerator<Uint8Array> {
  if (!/\.(xlsx?|ods)$/i.test(name)) return yield* chunks;
  const { readSheets } = await import('../../formats/table/spreadsheet.ts');
  yield (await readSheets(await wholeOf(chunks)))[0]?.text ?? new Uint8Array(0);
}

/**
 * Streams one of the SII's bulk lists, zipped, gzipped or plain, in batches of a few thousand rows. Throws `Unreadable`
 * if it holds no list or is cut short, which may be after some batches.
 */
export async function* readRegistry(
  name: string,
  chunks: Chunks,
  options: RegistryOptions = {},
): AsyncGenerator<RegistryBatch> {
  let reader: MemberReader | null = null;
  let found = false;
  for await (const { member, bytes, last, share } of memberChunks(name, asText(name, chunks))) {
    if (share) options.onUnpacked?.(share);
    reader ??= new MemberReader(member, options);
    const batch = reader.push(bytes, last);
    if (last) reader = null;
    if (!batch) continue;
    found = true;
    yield batch;
  }
  if (!found)
    throw new Unreadable(
      'unknown-kind',
      'no es una nómina del SII. Se esperaba PUB_NOMBRES_PJ, PUB_NOM_ACTECOS, PUB_EMPRESAS_PJ o PUB_NOM_DIRECCIONES.',
    );
}
