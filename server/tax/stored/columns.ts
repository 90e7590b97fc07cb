import {
  allocateColumns,
  blankDocuments,
  type Documents,
  NUMBER_COLUMN_NAMES,
  NUMBER_COLUMNS,
  type NumberColumn,
  TEXT_COLUMNS,
} from '../records/rcv/documents.ts';

const WIDTHS = { u8: Uint8Array, u16: Uint16Array, u32: Uint32Array, f64: Float64Array } as const;

type Width = keyof typeof WIDTHS;
type Numbers = (typeof WIDTHS)[Width]['prototype'];

/** A column's name, and the width in which it is stored. A column of zeros is not listed. */
export type StoredColumn = [name: string, width: Width];

/** What a part's header says of its documents. */
export interface StoredColumns {
  count: number;
  columns: StoredColumn[];
  /** The rows of the table of other taxes, if it has any. */
  taxCount?: number;
}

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

/** A copy in Node's pool of small buffers: memory of its own for each column costs more than filling it. */
function copyAs(width: Width, values: Numbers): Numbers {
  const { buffer, byteOffset } = Buffer.allocUnsafe(values.length * WIDTHS[width].BYTES_PER_ELEMENT);
  const copy = new WIDTHS[width](buffer, byteOffset, values.length);
  copy.set(values);
  return copy;
}

/** Lines, text ends and the taxes' rows only grow, so their steps are small. Both directions wrap at 32 bits, so any order survives. */
function toSteps(values: Numbers): Numbers {
  const steps = copyAs('u32', values);
  for (let row = 1; row < steps.length; row++) steps[row] = (values[row] as number) - (values[row - 1] as number);
  return steps;
}

const STEPPED = new Set(['line', ...TEXT_COLUMNS, 'taxes.row']);

function addUpSteps(steps: Numbers): void {
  for (let row = 1; row < steps.length; row++) steps[row] = (steps[row] as number) + (steps[row - 1] as number);
}

export function writeColumns(documents: Documents): { stored: StoredColumns; chunks: Uint8Array[] } {
  const { count, taxes } = documents;
  const columns: StoredColumn[] = [];
  const chunks: Uint8Array[] = [];
  const zeros = new Set<Numbers>();
  const write = (name: string, own: Numbers) => {
    if (zeros.has(own)) return;
    const values = STEPPED.has(name) ? toSteps(own) : own;
    const width = narrowestWidth(values);
    if (!width) return void zeros.add(own);
    columns.push([name, width]);
    const narrow = values instanceof WIDTHS[width] ? values : copyAs(width, values);
    chunks.push(new Uint8Array(narrow.buffer, narrow.byteOffset, narrow.byteLength));
  };
  for (const name of NUMBER_COLUMN_NAMES) write(name, documents[name]);
  for (const name of TEXT_COLUMNS) write(name, documents[name].ends);
  write('taxes.row', taxes.row);
  write('taxes.code', taxes.code);
  write('taxes.amount', taxes.amount);
  for (const name of TEXT_COLUMNS) chunks.push(documents[name].bytes.subarray(0, documents[name].ends.at(-1) ?? 0));
  return { stored: { count, columns, taxCount: taxes.row.length || undefined }, chunks };
}

export function readColumns({ count, columns, taxCount = 0 }: StoredColumns, bytes: Uint8Array): Documents {
  const documents = blankDocuments(count);
  const numbers = columns.map(([name]) => name).filter((name): name is NumberColumn => name in NUMBER_COLUMNS);
  allocateColumns(documents, numbers);
  const targets = new Map<string, Numbers>(numbers.map((name) => [name, documents[name]]));
  for (const name of TEXT_COLUMNS) {
    if (columns.some(([stored]) => stored === name)) documents[name].ends = new Uint32Array(count);
    targets.set(name, documents[name].ends);
  }
  if (taxCount > 0) {
    documents.taxes = {
      row: new Uint32Array(taxCount),
      code: new Uint16Array(taxCount),
      amount: new Float64Array(taxCount),
    };
    for (const [name, values] of Object.entries(documents.taxes)) targets.set(`taxes.${name}`, values);
  }

  // Stored columns are not aligned, so each passes through this buffer.
  const scratch = new Uint8Array(Math.max(count, taxCount) * Float64Array.BYTES_PER_ELEMENT);
  let at = 0;
  for (const [name, width] of columns) {
    const target = targets.get(name);
    const stored = new WIDTHS[width](scratch.buffer, 0, target?.length ?? count);
    scratch.set(bytes.subarray(at, at + stored.byteLength));
    target?.set(stored);
    if (target && STEPPED.has(name)) addUpSteps(target);
    at += stored.byteLength;
  }

  for (const name of TEXT_COLUMNS) {
    const length = documents[name].ends[count - 1] ?? 0;
    documents[name].bytes = new Uint8Array(bytes.buffer, bytes.byteOffset + at, length);
    at += length;
  }
  return documents;
}
