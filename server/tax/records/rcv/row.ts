import { FIELDS } from './layout.ts';

/** Part of a buffer of UTF-8. */
export class TextSpan {
  bytes: Uint8Array = new Uint8Array(0);
  start = 0;
  end = 0;

  point(bytes: Uint8Array, start: number, end: number): void {
    this.bytes = bytes;
    this.start = start;
    this.end = end;
  }

  hold(text: string): void {
    const bytes = Buffer.from(text);
    this.point(bytes, 0, bytes.length);
  }
}

/** The row being read. One is reused for a whole file, so that a clean row allocates nothing. */
export class RegisterRow {
  /** By `Slot`; a blank cell is 0. */
  readonly values = new Float64Array(FIELDS.length);
  readonly name = new TextSpan();
  readonly referenceFolio = new TextSpan();
  line = 0;
  /** Where the amounts do not plainly add up: the sum of those in columns that are not read. Else null. */
  unreadAmounts: number | null = null;
}
