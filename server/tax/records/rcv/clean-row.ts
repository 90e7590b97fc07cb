import { DOCUMENT_TYPES } from '../../../../lib/domain/document-types.ts';
import { UPLOAD_LIMITS } from '../../../../lib/domain/upload-limits.ts';
import { type DateOrder, isDay } from '../../formats/table/dates.ts';
import * as rows from '../../formats/table/rows.ts';
import { isTypeCode, readPurchaseUse, readSaleCategory } from './codes.ts';
import type { RegisterRow } from './layout.ts';
import * as layouts from './layout.ts';
import { saysAnnulled } from './left-out.ts';
import * as arithmetic from './row-arithmetic.ts';

// Local copies: an imported binding is looked up on every use, and these are used for every byte.
const { LF, CR, QUOTE } = rows;
const { FIELDS, Slot } = layouts;
const { plainlyAddsUp } = arithmetic;
const KNOWN_TYPES = Uint8Array.from({ length: 1000 }, (_, type) => Number(DOCUMENT_TYPES.includes(type)));
/** Fewer than any amount that is refused has. */
const MOST_DIGITS = 13;
const LINE_BYTES = UPLOAD_LIMITS.lineBytes;
const SPACE = 32;
const HYPHEN = 45;
const SLASH = 47;
const ZERO = 48;
const UPPER_K = 75;
const LOWER_K = 107;
const LOWER_N = 110;
const LOWER_U = 117;
const LOWER_CASE = 32;
const LEAD_OF_NO_BREAK_SPACE = 0xc2;

const SKIPPED = 0;
const WHOLE = 1;
const RUT = 2;
const DATE = 3;
const TEXT = 4;
const CATEGORY = 5;
const ISSUER = 6;
const KINDS: Partial<Record<string, number>> = {
  rut: RUT,
  date: DATE,
  receivedOn: DATE,
  name: TEXT,
  referenceFolio: TEXT,
  purchaseUse: CATEGORY,
  saleCategory: CATEGORY,
  settlementIssuer: ISSUER,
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
  private readonly cursor: rows.RowCursor;
  private readonly view: DataView;
  private readonly fixedType: number;
  private readonly leastCells: number;
  private readonly fromSii: boolean;
  private readonly dates: DateOrder;
  private readonly kinds: Uint8Array;
  private readonly slots: Uint8Array;
  /** Only rows with a line end are scanned, which spares a bounds check on every byte. */
  private readonly lastLineEnd: number;
  private readonly categories = new Map<number, number>();
  /** What followed the required cells of the last row, line end included. */
  private tailStart = 0;
  private tailLength = 0;

  constructor(layout: layouts.RegisterLayout, dates: DateOrder) {
    const { text } = layout.header.rows;
    this.cursor = layout.header.rows;
    this.view = new DataView(text.buffer, text.byteOffset, text.byteLength);
    this.fixedType = layout.fixedType;
    this.leastCells = layout.leastCells;
    this.dates = dates;
    this.kinds = new Uint8Array(layout.header.cells.length);
    this.slots = new Uint8Array(layout.header.cells.length);
    for (const field of FIELDS) {
      const column = layout.columns[field];
      if (column < 0) continue;
      this.kinds[column] = KINDS[field] ?? WHOLE;
      this.slots[column] = Slot[field];
    }
    const marks = [...layout.annulledColumns, ...layout.stateColumns, ...layout.remarkColumns];
    const plainTypes = !layout.firstSection && layout.taughtTypes.size === 0;
    const scannable =
      plainTypes &&
      layout.sideColumn < 0 &&
      layout.columns.checkDigit < 0 &&
      marks.length === 0 &&
      !layout.own &&
      !layout.lumpsTaxes;
    this.lastLineEnd = scannable ? text.findLastIndex((byte) => byte === LF || byte === CR) : -1;
    this.fromSii = layout.fromSii;
  }

  /** Fills `row` and moves the cursor on, or returns false and leaves the cursor be. */
  scan(row: RegisterRow): boolean {
    const { cursor, kinds, fixedType, leastCells } = this;
    const { text, separator, position } = cursor;
    const tail = position < this.lastLineEnd ? this.cells(row, position - 1, 0, leastCells) : -1;
    let end = -1;
    if (tail >= 0 && this.repeatsTail(tail)) end = tail + this.tailLength - 1;
    else if (tail >= 0) {
      end = this.cells(row, tail, leastCells, kinds.length);
      while (end >= 0 && text[end] === separator) end++;
      if (end >= 0 && text[end] !== LF && text[end] !== CR) end = -1;
    }
    if (fixedType) row.values[Slot.type] = fixedType;
    if (end < 0 || end - position > LINE_BYTES || !isWhole(row.values) || (!this.fromSii && isNamedAnnulled(row))) {
      this.tailLength = 0;
      return false;
    }
    this.tailStart = tail;
    this.tailLength = end + 1 - tail;
    row.unreadAmounts = null;
    row.line = cursor.nextLine++;
    cursor.position = rows.pastLineEnd(text, end);
    return true;
  }

  /** Most columns come after the required ones, and seldom differ from the row before, whose values `row` still holds. */
  private repeatsTail(at: number): boolean {
    const { view, tailStart, tailLength } = this;
    if (tailLength < 4 || at + tailLength > view.byteLength) return false;
    for (let offset = 0; offset < tailLength - 4; offset += 4)
      if (view.getInt32(at + offset, true) !== view.getInt32(tailStart + offset, true)) return false;
    return view.getInt32(at + tailLength - 4, true) === view.getInt32(tailStart + tailLength - 4, true);
  }

  /** Reads columns `from` up to `to`, which follow the byte at `before`, and gives where the last one ends, or -1. */
  private cells(row: RegisterRow, before: number, from: number, to: number): number {
    const { kinds, slots } = this;
    const { text, separator } = this.cursor;
    const { values } = row;
    let at = before;
    let byte = from === 0 ? separator : (text[at] as number);
    for (let column = from; column < to; column++) {
      const kind = kinds[column];
      const slot = slots[column] as number;
      // Past the line's end, optional cells are empty.
      if (byte === separator) byte = text[++at] as number;
      else if (from === 0 || (byte !== LF && byte !== CR)) return -1;
      const start = at;
      if (kind === WHOLE || kind === RUT) {
        let value = 0;
        for (; (byte - ZERO) >>> 0 < 10; byte = text[++at] as number) value = value * 10 + (byte - ZERO);
        if (at - start > (kind === RUT ? 9 : MOST_DIGITS)) return -1;
        values[slot] = value;
        if (kind === WHOLE) continue;
        const digit = byte === HYPHEN ? (text[at + 1] as number) : 0;
        if (digit === UPPER_K || digit === LOWER_K) values[Slot.checkDigit] = 10;
        else if ((digit - ZERO) >>> 0 < 10) values[Slot.checkDigit] = digit - ZERO;
        else return -1;
        at += 2;
        byte = text[at] as number;
        continue;
      }
      if (byte === QUOTE || (byte === SPACE && kind !== TEXT)) return -1;
      while (byte !== separator && byte >= SPACE) byte = text[++at] as number;
      if (kind === SKIPPED) continue;
      if (kind === CATEGORY) values[slot] = this.category(slot, start, at);
      // Liquidaciones are rare enough to leave to the lenient reader.
      else if (kind === ISSUER) {
        if (at - start > 1) return -1;
        values[slot] = 0;
      } else if (!(kind === DATE ? this.date(values, slot, start, at) : this.span(row, slot, start, at))) return -1;
    }
    return byte === separator || byte === LF || byte === CR ? at : -1;
  }

  private date(values: Float64Array, slot: number, start: number, end: number): boolean {
    const { text } = this.cursor;
    const length = end - start;
    values[slot] = 0;
    if (length === 0) return true;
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
    const { text } = this.cursor;
    let start = from;
    let end = to;
    while (start < end && (text[start] as number) <= SPACE) start++;
    while (end > start && (text[end - 1] as number) <= SPACE) end--;
    const first = text[start];
    if (first === QUOTE || first === LEAD_OF_NO_BREAK_SPACE || text[end - 2] === LEAD_OF_NO_BREAK_SPACE) return false;
    if (slot === Slot.name) row.name.point(text, start, end);
    else if (start === end || ((first as number) - ZERO) >>> 0 < 10) row.referenceFolio.point(text, start, end);
    else return false;
    return true;
  }

  /** A file spells `Tipo Compra` or `Tipo Venta` in a handful of ways, so each is decoded once and known by its hash. */
  private category(slot: number, start: number, end: number): number {
    const { text } = this.cursor;
    let hash = slot;
    for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + (text[at] as number)) & 0x3fffffff;
    let category = this.categories.get(hash);
    if (category === undefined) {
      category = (slot === Slot.saleCategory ? readSaleCategory : readPurchaseUse)(text.toString('utf8', start, end));
      this.categories.set(hash, category);
    }
    return category;
  }
}

/** Only a name with `nu` in it is worth decoding. */
function isNamedAnnulled({ name: { bytes, start, end } }: RegisterRow): boolean {
  const letter = (at: number): number => (bytes[at] as number) | LOWER_CASE;
  for (let at = start; at < end - 2; at++)
    if (letter(at) === LOWER_N && letter(at + 1) === LOWER_U)
      return saysAnnulled(Buffer.from(bytes.subarray(start, end)).toString());
  return false;
}

const isWhole = (values: Float64Array): boolean =>
  KNOWN_TYPES[values[Slot.type] as number] === 1 &&
  plainlyAddsUp(values) &&
  (values[Slot.referenceType] === 0 || isTypeCode(values[Slot.referenceType] as number)) &&
  values[Slot.rut] !== 0 &&
  values[Slot.folio] !== 0 &&
  values[Slot.date] !== 0;
