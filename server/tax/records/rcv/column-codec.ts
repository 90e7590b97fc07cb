import { type Documents, NUMBER_COLUMN_NAMES, NUMBER_COLUMNS, TEXT_COLUMNS } from './documents.ts';

const WIDTHS = { u8: Uint8Array, u16: Uint16Array, u32: Uint32Array, f64: Float64Array } as const;

type Width = keyof typeof WIDTHS;
type Numbers = (typeof WIDTHS)[Width]['prototype'];

/** A column's name, and the width in which it is stored. A column of zeros is not listed. */
export type StoredColumn = [name: string, width: Width];

const NUMBER_BYTES = NUMBER_COLUMN_NAMES.map((name) => NUMBER_COLUMNS[name].BYTES_PER_ELEMENT);

const aligned = (bytes: number): number => Math.ceil(bytes / 8) * 8;

function narrowestWidth(values: Numbers): Width | null {
  let bits = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row] as number;
    if (value >>> 0 !== value) return 'f64';
    bits |= value;
  }
  if (bits === 0) return null;
  return bits >>> 8 === 0 ? 'u8' : bits >>> 16 === 0 ? 'u16' : 'u32';
}

/** Lines and text ends only grow, so their steps are small. Both directions wrap at 32 bits, so any order survives. */
const toSteps = (values: Uint32Array): Uint32Array => values.map((value, row) => value - (values[row - 1] ?? 0));

function addUpSteps(steps: Uint32Array): void {
  for (let row = 1; row < steps.length; row++) steps[row] = (steps[row] as number) + (steps[row - 1] as number);
}

export function writeColumns(documents: Documents): { columns: StoredColumn[]; chunks: Uint8Array[] } {
  const columns: StoredColumn[] = [];
  const chunks: Uint8Array[] = [];
  const write = (name: string, values: Numbers) => {
    const width = narrowestWidth(values);
    if (!width) return;
    const narrow = new WIDTHS[width](values.length);
    narrow.set(values);
    columns.push([name, width]);
    chunks.push(new Uint8Array(narrow.buffer));
  };
  for (const name of NUMBER_COLUMN_NAMES) write(name, name === 'line' ? toSteps(documents.line) : documents[name]);
  for (const name of TEXT_COLUMNS) write(name, toSteps(documents[name].ends));
  for (const name of TEXT_COLUMNS) chunks.push(documents[name].bytes.subarray(0, documents[name].ends.at(-1) ?? 0));
  return { columns, chunks };
}

export function readColumns(count: number, columns: readonly StoredColumn[], bytes: Uint8Array): Documents {
  // A portfolio is thousands of small parts, where allocating costs more than copying: one buffer holds every column.
  const endsBytes = aligned(count * Uint32Array.BYTES_PER_ELEMENT);
  const numbersBytes = NUMBER_BYTES.reduce((sum, width) => sum + aligned(count * width), 0);
  const scratchBytes = count * Float64Array.BYTES_PER_ELEMENT;
  const memory = new ArrayBuffer(scratchBytes + numbersBytes + endsBytes * TEXT_COLUMNS.length);
  const scratch = new Uint8Array(memory, 0, scratchBytes);

  const targets: Record<string, Numbers> = {};
  let free = scratchBytes;
  for (const name of NUMBER_COLUMN_NAMES) {
    const target = new NUMBER_COLUMNS[name](memory, free, count);
    targets[name] = target;
    free += aligned(target.byteLength);
  }
  for (const name of TEXT_COLUMNS) {
    targets[name] = new Uint32Array(memory, free, count);
    free += endsBytes;
  }

  let at = 0;
  for (const [name, width] of columns) {
    // Stored columns are not aligned, so each passes through the start of the buffer.
    const stored = new WIDTHS[width](memory, 0, count);
    scratch.set(bytes.subarray(at, at + stored.byteLength));
    targets[name]?.set(stored);
    at += stored.byteLength;
  }

  const documents = { count, ...targets } as Documents;
  addUpSteps(documents.line);
  for (const name of TEXT_COLUMNS) {
    const ends = targets[name] as Uint32Array;
    addUpSteps(ends);
    const length = ends[count - 1] ?? 0;
    documents[name] = { bytes: new Uint8Array(bytes.buffer, bytes.byteOffset + at, length), ends };
    at += length;
  }
  return documents;
}
