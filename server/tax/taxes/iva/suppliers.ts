import type { SupplierShare } from '../../../../lib/contracts/assessment.ts';
import { signOf } from '../../../../lib/domain/document-types.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import { isPlaceholderBody } from '../../../../lib/domain/rut.ts';
import { derived } from '../../engine/tax-module.ts';
import type { Sheet } from '../../facts/books.ts';
import { findHits, type Hit, vatAt } from '../../facts/documents/hits.ts';
import { type Facts, sheetsOf } from '../../facts/facts.ts';
import type { Month } from '../../facts/month.ts';
import { type Documents, rutAt, textAt } from '../../records/rcv/documents.ts';
import type { SupplierFacts } from '../../records/taxpayer-records.ts';

export const isCounterparty = (body: number): boolean => body !== 0 && !isPlaceholderBody(body);

/** The RUTs in the purchases, numbered from 0 so that a pass over documents can keep its sums in plain arrays. */
export interface Suppliers {
  bodies: number[];
  /** By number; undefined for a placeholder, or where no source lists it. */
  facts: (SupplierFacts | undefined)[];
  /** The supplier's number on each row of a sheet of purchases. */
  numbersIn(sheet: Sheet): Int32Array;
}

export const suppliersOf = derived(({ months, suppliers: known }: Facts): Suppliers => {
  const sheets = sheetsOf(months, 'purchases');
  const numberOf = new Map<number, number>();
  const columns = new Map<Sheet, Int32Array>();
  for (const sheet of sheets) {
    const { count, rutBody } = sheet.documents;
    const column = new Int32Array(count);
    for (let row = 0; row < count; row++) {
      const body = rutBody[row] ?? 0;
      let number = numberOf.get(body);
      if (number === undefined) {
        number = numberOf.size;
        numberOf.set(body, number);
      }
      column[row] = number;
    }
    columns.set(sheet, column);
  }
  const bodies = [...numberOf.keys()];
  return {
    bodies,
    facts: bodies.map((body) => (isCounterparty(body) ? known.get(body) : undefined)),
    numbersIn: (sheet) => columns.get(sheet) ?? new Int32Array(0),
  };
});

/** Each supplier's taxed and exempt purchases in some sheets, less its credit notes, by number. */
export function netBySupplier(
  sheets: readonly Sheet[],
  suppliers: Suppliers,
  counts?: (documents: Documents, row: number) => boolean,
): Float64Array {
  const sums = new Float64Array(suppliers.bodies.length);
  for (const sheet of sheets) {
    const { count, type, net, exempt } = sheet.documents;
    const numbers = suppliers.numbersIn(sheet);
    for (let row = 0; row < count; row++) {
      if (counts && !counts(sheet.documents, row)) continue;
      const number = numbers[row] ?? 0;
      sums[number] = (sums[number] ?? 0) + signOf(type[row] ?? 0) * ((net[row] ?? 0) + (exempt[row] ?? 0));
    }
  }
  return sums;
}

/** The real counterparties whose sum is above a floor, largest first. */
export function suppliersAbove(
  sums: Float64Array,
  floor: number,
  { bodies }: Suppliers,
): { body: number; net: number }[] {
  const found: { body: number; net: number }[] = [];
  sums.forEach((net, number) => {
    const body = bodies[number] ?? 0;
    if (net > floor && isCounterparty(body)) found.push({ body, net });
  });
  return found.sort((a, b) => b.net - a.net || a.body - b.body);
}

export const supplierFactsOf = (
  { sheet, row }: { sheet: Sheet; row: number },
  suppliers: Suppliers,
): SupplierFacts | undefined => suppliers.facts[suppliers.numbersIn(sheet)[row] ?? 0];

const SHOWN = 10;

/** The largest suppliers over every month in range. `share` is a fraction of all purchases. */
export function mainSuppliers(facts: Facts): SupplierShare[] {
  const suppliers = suppliersOf(facts);
  const sheets = sheetsOf(facts.months, 'purchases');
  const sums = netBySupplier(sheets, suppliers);
  const all = sums.reduce((total, net) => total + Math.max(0, net), 0);
  const shares = new Map(
    suppliersAbove(sums, 0, suppliers)
      .slice(0, SHOWN)
      .map(({ body, net }) => [body, { rut: '', name: '', documents: 0, net, vat: 0, share: net / all }]),
  );
  const byNumber = suppliers.bodies.map((body) => shares.get(body));
  for (const sheet of sheets.toReversed()) {
    const { documents } = sheet;
    const numbers = suppliers.numbersIn(sheet);
    for (let row = 0; row < documents.count; row++) {
      const share = byNumber[numbers[row] ?? 0];
      if (!share) continue;
      if (share.documents++ === 0)
        Object.assign(share, { rut: rutAt(documents, row), name: textAt(documents.name, row) });
      share.vat += signOf(documents.type[row] ?? 0) * vatAt(documents, row);
    }
  }
  return [...shares.values()];
}

/** The purchases to which a test gives an amount, given each one's supplier, and the months where it gave null: unknown. */
export function scanBySupplier(
  months: readonly Month[],
  facts: Facts,
  amountAt: (documents: Documents, row: number, supplier: number) => number | null,
): { hits: Hit[]; unchecked: Set<Period> } {
  const unchecked = new Set<Period>();
  const hits = sheetsOf(months, 'purchases').flatMap((sheet) => {
    const numbers = suppliersOf(facts).numbersIn(sheet);
    return findHits([sheet], (documents, row) => {
      const amount = amountAt(documents, row, numbers[row] ?? 0);
      if (amount === null && isCounterparty(documents.rutBody[row] ?? 0)) unchecked.add(sheet.period);
      return amount ?? 0;
    });
  });
  return { hits, unchecked };
}
