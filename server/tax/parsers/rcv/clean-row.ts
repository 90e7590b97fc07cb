import { UPLOAD_LIMITS } from '../../../../lib/domain/upload-limits.ts';
import { type DateOrder, isDay } from '../table/dates.ts';
import * as rows from '../table/rows.ts';
import { isTypeCode, readPurchaseUse } from './codes.ts';
import { FIELDS, type RegisterLayout, Slot } from './layout.ts';
import type { RegisterRow } from './row.ts';

// Local copies: an imported binding is looked up on every use, and these are used for every byte.
const { LF, CR, QUOTE } = rows;
const SPACE = 32;
const HYPHEN = 45;
const SLASH = 47;
const ZERO = 48;
const UPPER_K = 75;
const LOWER_K = 107;
const LEAD_OF_NO_BREAK_SPACE = 0xc2;

const SKIPPED = 0;
const WHOLE = 1;
const RUT = 2;
const DATE = 3;
const TEXT = 4;
const USE = 5;
const KINDS: Partial<Record<string, number>> = {
  rut: RUT,
  date: DATE,
  receivedOn: DATE,
  name: TEXT,
  referenceFolio: TEXT,
  purchaseUse: USE,
};

/** The number of two digits, or one so negative that any sum with it is. */
function twoDigits(text: Uint8Array, at: number): number {
  const tens = (text[at] as number) - ZERO;
  const units = (text[at + 1] as number) - ZERO;
  return tens >>> 0 < 10 && units >>> 0 < 10 ? tens * 10 + units : -10_000;
}

/**
 * Reads rows written as the SII writes them, straight from the bytes. At the first cell that is anything else it
 * gives up, and the lenient reader takes that row: so it never decides that a row is wrong.
 */
export class CleanRowScanner {
  private readonly layout: RegisterLayout;
  private readonly dates: DateOrder;
  private readonly kinds: Uint8Array;
  private readonly slots: Uint8Array;
  /** Only rows with a line end are scanned, which spares a bounds check on every byte. */
  private readonly lastLineEnd: number;
  private readonly uses = new Map<number, number>();

  constructor(layout: RegisterLayout, dates: DateOrder) {
    const { text } = layout.header.rows;
    this.layout = layout;
    this.dates = dates;
    this.kinds = new Uint8Array(layout.header.cells.length);
    this.slots = new Uint8Array(layout.header.cells.length);
    for (const field of FIELDS) {
      const column = layout.columns[field];
      if (column < 0) continue;
      this.kinds[column] = KINDS[field] ?? WHOLE;
      this.slots[column] = Slot[field];
    }
    this.lastLineEnd = layout.columns.checkDigit >= 0 ? -1 : text.findLastIndex((byte) => byte === LF || byte === CR);
  }

  /** Fills `row` and moves the cursor on, or returns false and leaves the cursor be. */
  scan(row: RegisterRow): boolean {
    const { kinds, slots, layout } = this;
    const cursor = layout.header.rows;
    const { text, separator } = cursor;
    const { values } = row;
    let at = cursor.position;
    if (at >= this.lastLineEnd) return false;
    for (let slot = 0; slot < values.length; slot++) values[slot] = 0;
    row.name.end = row.name.start;
    row.referenceFolio.end = row.referenceFolio.start;

    let column = 0;
    let byte = separator;
    for (; column < kinds.length && byte === separator; column++, at++) {
      byte = text[at] as number;
      if (byte === separator) continue;
      const kind = kinds[column];
      const start = at;
      if (kind === WHOLE || kind === RUT) {
        let value = 0;
        for (; (byte - ZERO) >>> 0 < 10; byte = text[++at] as number) value = value * 10 + (byte - ZERO);
        if (at - start > (kind === RUT ? 9 : 15)) return false;
        values[slots[column] as number] = value;
        if (kind === RUT) {
          if (byte !== HYPHEN) return false;
          const digit = text[at + 1] as number;
          if (digit === UPPER_K || digit === LOWER_K) values[Slot.checkDigit] = 10;
          else if ((digit - ZERO) >>> 0 < 10) values[Slot.checkDigit] = digit - ZERO;
          else return false;
          at += 2;
          byte = text[at] as number;
        }
        if (byte !== separator && byte !== LF && byte !== CR) return false;
        continue;
      }
      if (byte === QUOTE || (byte === SPACE && kind !== TEXT)) return false;
      while (byte !== separator && byte >= SPACE) byte = text[++at] as number;
      if (byte !== separator && byte !== LF && byte !== CR) return false;
      if (kind === SKIPPED || at === start) continue;
      const slot = slots[column] as number;
      if (kind === USE) values[slot] = this.use(start, at);
      else if (!(kind === DATE ? this.date(values, slot, start, at) : this.span(row, slot, start, at))) return false;
    }
    for (at--; byte === separator; ) byte = text[++at] as number;
    if (byte !== LF && byte !== CR) return false;

    if (layout.fixedType) values[Slot.type] = layout.fixedType;
    if (column < layout.leastCells || at - cursor.position > UPLOAD_LIMITS.lineBytes || !isWhole(values)) return false;
    row.line = cursor.nextLine++;
    cursor.position = rows.pastLineEnd(text, at);
    return true;
  }

  private date(values: Float64Array, slot: number, start: number, end: number): boolean {
    const { text } = this.layout.header.rows;
    const length = end - start;
    if (length !== 10 && (slot === Slot.date || length !== 19 || text[start + 10] !== SPACE)) return false;
    const mark = text[start + 2];
    if ((mark !== SLASH && mark !== HYPHEN) || text[start + 5] !== mark) return false;
    const day = twoDigits(text, start);
    const month = twoDigits(text, start + 3);
    const year = twoDigits(text, start + 6) * 100 + twoDigits(text, start + 8);
    if (!isDay(year, month, day)) return false;
    if (day > 12) this.dates.dayFirstSeen = true;
    values[slot] = year * 10_000 + month * 100 + day;
    return true;
  }

  private span(row: RegisterRow, slot: number, from: number, to: number): boolean {
    const { text } = this.layout.header.rows;
    let start = from;
    let end = to;
    while (start < end && (text[start] as number) <= SPACE) start++;
    while (end > start && (text[end - 1] as number) <= SPACE) end--;
    const first = text[start];
    if (first === QUOTE || first === LEAD_OF_NO_BREAK_SPACE || text[end - 2] === LEAD_OF_NO_BREAK_SPACE) return false;
    if (slot === Slot.name) row.name.point(text, start, end);
    else if (((first as number) - ZERO) >>> 0 < 10) row.referenceFolio.point(text, start, end);
    else return false;
    return true;
  }

  /** A file spells `Tipo Compra` in a handful of ways, so each is decoded once and known by its hash. */
  private use(start: number, end: number): number {
    const { text } = this.layout.header.rows;
    let hash = 0;
    for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + (text[at] as number)) & 0x3fffffff;
    let use = this.uses.get(hash);
    if (use === undefined) {
      use = readPurchaseUse(text.toString('utf8', start, end));
      this.uses.set(hash, use);
    }
    return use;
  }
}

const isWhole = (values: Float64Array): boolean =>
  isTypeCode(values[Slot.type] as number) &&
  (values[Slot.referenceType] === 0 || isTypeCode(values[Slot.referenceType] as number)) &&
  values[Slot.rut] !== 0 &&
  values[Slot.folio] !== 0 &&
  values[Slot.date] !== 0;
