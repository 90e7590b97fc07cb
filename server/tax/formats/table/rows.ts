import { UPLOAD_LIMITS } from '../../../../lib/domain/upload-limits.ts';
import { Unreadable } from '../problems.ts';

export const LF = 10;
export const CR = 13;
export const QUOTE = 34;
const SPACE = 32;
const BELOW_SPACE = /[^ -\uffff]+/g;
const LONGEST_QUOTED_CELL = 4096;

export const lineTooLong = (line: number): Unreadable =>
  new Unreadable(
    'too-large',
    `tiene una línea (la ${line}) de más de ${UPLOAD_LIMITS.lineBytes / 1024} kB: no parece un archivo del SII.`,
  );

/** Where the line after the line end at `at` starts. CR CR LF, which a doubled conversion leaves, is one end. */
export function pastLineEnd(text: Uint8Array, at: number): number {
  if (text[at] !== CR) return at + 1;
  if (text[at + 1] === LF) return at + 2;
  return text[at + 1] === CR && text[at + 2] === LF ? at + 3 : at + 1;
}

/** Walks the rows of delimited UTF-8 text. The SII does not escape quotes, so a stray one must never swallow a row. */
export class RowCursor {
  text: Buffer;
  readonly separator: number;
  /** Where the next row starts, and its line. */
  position = 0;
  nextLine = 1;
  /** The line of the row last read. */
  line = 0;
  /** The header's cells, once known. */
  width = Number.POSITIVE_INFINITY;

  constructor(text: Buffer, separator: string) {
    this.text = text;
    this.separator = separator.charCodeAt(0);
  }

  /** Whether the row last read ends the text with no line end, as one that a download stopped in does. */
  get unterminated(): boolean {
    return this.position > this.text.length;
  }

  /** To look ahead with. */
  copy(): RowCursor {
    return Object.assign(new RowCursor(this.text, ''), this);
  }

  /** The trimmed cells of the next row that has any text. */
  next(): string[] | null {
    while (this.position < this.text.length) {
      const byte = this.text[this.position];
      if (byte === LF || byte === CR) {
        this.position = pastLineEnd(this.text, this.position);
        this.nextLine++;
        continue;
      }
      const cells = this.read();
      if (cells.some(Boolean)) return cells;
    }
    return null;
  }

  *[Symbol.iterator](): Generator<string[]> {
    for (let cells = this.next(); cells; cells = this.next()) yield cells;
  }

  /** The next row, empty or not. */
  read(): string[] {
    const { text, separator } = this;
    const start = this.position;
    const limit = Math.min(text.length, start + UPLOAD_LIMITS.lineBytes + 1);
    this.line = this.nextLine++;
    let end = start;
    let plain = true;
    for (; end < limit && text[end] !== LF && text[end] !== CR; end++) {
      const byte = text[end] as number;
      if (byte === QUOTE || (byte < SPACE && byte !== separator)) plain = false;
    }
    if (end - start > UPLOAD_LIMITS.lineBytes) throw lineTooLong(this.line);
    // A control character would reach terminals, and a NUL cannot be stored.
    if (!plain) return this.readQuoted().map((cell) => cell.replace(BELOW_SPACE, ' ').trim().normalize());
    this.position = pastLineEnd(text, end);
    return text
      .toString('utf8', start, end)
      .normalize()
      .split(String.fromCharCode(separator))
      .map((cell) => cell.trim());
  }

  private readQuoted(): string[] {
    const { text } = this;
    const cells: string[] = [];
    for (let at = this.position; ; at++) {
      if (at - this.position > UPLOAD_LIMITS.lineBytes) throw lineTooLong(this.line);
      while (text[at] === SPACE) at++;
      const close = text[at] === QUOTE ? this.closingQuote(at) : -1;
      const start = at;
      at = Math.max(at, close);
      while (!this.endsCell(at)) at++;
      if (close < 0) cells.push(text.toString('utf8', start, at).trim());
      else cells.push(this.unquoted(text.toString('utf8', start + 1, close)));
      if (text[at] === this.separator) continue;
      this.position = pastLineEnd(text, at);
      return cells;
    }
  }

  private unquoted(inner: string): string {
    const lines = inner.split(/\r\n?|\n/);
    this.nextLine += lines.length - 1;
    return lines.join(' ').replaceAll('""', '"').trim();
  }

  private endsCell(at: number): boolean {
    const byte = this.text[at];
    return byte === undefined || byte === this.separator || byte === LF || byte === CR;
  }

  /**
   * A cell is quoted only if its first lone quote ends it. It may hold a line break, as Excel writes one, only with
   * fewer separators than a row has. -1 where the opening quote is just text.
   */
  private closingQuote(open: number): number {
    const { text } = this;
    let separators = 0;
    let broken = false;
    for (let at = open + 1; at < Math.min(text.length, open + LONGEST_QUOTED_CELL); at++) {
      const byte = text[at];
      if (byte === this.separator) separators++;
      else if (byte === LF || byte === CR) broken = true;
      else if (byte === QUOTE) {
        let after = at + 1;
        if (text[after] === QUOTE) {
          at++;
          continue;
        }
        while (text[after] === SPACE) after++;
        return this.endsCell(after) ? at : -1;
      }
      if (broken && separators >= Math.min(4, this.width - 1)) return -1;
    }
    return -1;
  }
}

/** Stops counting past `most`. */
export function countOf(text: Buffer, byte: number, most = Number.POSITIVE_INFINITY): number {
  let count = 0;
  for (let at = text.indexOf(byte); at >= 0 && count <= most; at = text.indexOf(byte, at + 1)) count++;
  return count;
}
