import { createHash } from 'node:crypto';
import type { Book } from '../../../lib/domain/books.ts';
import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import { signOf } from '../../../lib/domain/document-types.ts';
import type { Period } from '../../../lib/domain/period.ts';
import { isPlaceholderBody } from '../../../lib/domain/rut.ts';
import { compressPart, serializePart } from './codec.ts';
import type { RecordPart, SummaryRow } from './parts.ts';
import type { Documents } from './rcv/documents.ts';

interface PartTotals {
  /** A filing counts its returns. */
  documents: number;
  documentsByType: Record<string, number>;
  exempt: number;
  net: number;
  vat: number;
  total: number;
}

/** IVA by supplier and document type, as parallel lists. */
export interface SupplierTotals {
  rutBodies: number[];
  types: number[];
  vat: number[];
}

/** An encoded part, with all that a store needs to know without decoding it. */
export interface PackedPart extends PartTotals {
  kind: RecordPart['kind'];
  book: Book | null;
  period: Period | null;
  onlyType: number | null;
  /** Of a filing's last return. */
  filedOn: CalendarDate | null;
  suppliers: SupplierTotals | null;
  digest: string;
  data: Uint8Array;
}

const TYPE_RANGE = 2 ** 16;
const LARGEST_RUT_BODY = 99_999_999;

const noTotals = (): PartTotals => ({ documents: 0, documentsByType: {}, exempt: 0, net: 0, vat: 0, total: 0 });

function registerTotals({ count, type, exempt, net, vat, total }: Documents): PartTotals {
  const totals = { ...noTotals(), documents: count };
  for (let row = 0; row < count; row++) {
    const rowType = type[row] as number;
    const sign = signOf(rowType);
    totals.documentsByType[rowType] = (totals.documentsByType[rowType] ?? 0) + 1;
    totals.exempt += sign * (exempt[row] as number);
    totals.net += sign * (net[row] as number);
    totals.vat += sign * (vat[row] as number);
    totals.total += sign * (total[row] as number);
  }
  return totals;
}

function summaryTotals(rows: readonly SummaryRow[]): PartTotals {
  const totals = noTotals();
  for (const row of rows) {
    totals.documents += row.count;
    totals.documentsByType[row.type] = (totals.documentsByType[row.type] ?? 0) + row.count;
    for (const amount of ['exempt', 'net', 'vat', 'total'] as const) totals[amount] += signOf(row.type) * row[amount];
  }
  return totals;
}

function supplierTotals({ count, type, rutBody, vat, commonUseVat }: Documents): SupplierTotals {
  const sums = new Map<number, number>();
  for (let row = 0; row < count; row++) {
    const body = rutBody[row] as number;
    if (body === 0 || body > LARGEST_RUT_BODY || isPlaceholderBody(body)) continue;
    const rowType = type[row] as number;
    const key = body * TYPE_RANGE + rowType;
    sums.set(key, (sums.get(key) ?? 0) + signOf(rowType) * ((vat[row] as number) + (commonUseVat[row] as number)));
  }
  const keys = [...sums.keys()].sort((a, b) => a - b);
  return {
    rutBodies: keys.map((key) => Math.floor(key / TYPE_RANGE)),
    types: keys.map((key) => key % TYPE_RANGE),
    vat: keys.map((key) => sums.get(key) ?? 0),
  };
}

function describe(part: RecordPart): Partial<PackedPart> {
  switch (part.kind) {
    case 'register': {
      const { book, period, onlyType, documents } = part;
      const suppliers = book === 'purchases' ? supplierTotals(documents) : null;
      return { book, period, onlyType, suppliers, ...registerTotals(documents) };
    }
    case 'summary':
      return { book: part.book, period: part.period, ...summaryTotals(part.rows) };
    case 'filing': {
      const dates = part.returns.flatMap(({ filedOn }) => filedOn ?? []).sort();
      return { period: part.period, documents: part.returns.length, filedOn: dates.at(-1) ?? null };
    }
    case 'annotations':
      return {};
  }
}

export function packPart(part: RecordPart): PackedPart {
  const serialized = serializePart(part);
  return {
    kind: part.kind,
    book: null,
    period: null,
    onlyType: null,
    filedOn: null,
    suppliers: null,
    ...noTotals(),
    ...describe(part),
    digest: createHash('sha256').update(serialized).digest('base64url'),
    data: compressPart(serialized),
  };
}
