import { signOf } from '../../../../lib/domain/document-types.ts';
import type { Documents } from '../../records/rcv/documents.ts';
import type { SupplierFacts } from '../../records/taxpayer-records.ts';
import { isCounterparty } from '../counterparties.ts';
import type { Sheet } from './books.ts';

/** The RUTs in the purchases, numbered from 0 so that a pass over documents can keep its sums in plain arrays. */
export interface Suppliers {
  bodies: number[];
  /** By number; undefined for a placeholder, or where no source lists it. */
  facts: (SupplierFacts | undefined)[];
  /** The supplier's number on each row of a sheet of purchases. */
  numbersIn(sheet: Sheet): Int32Array;
}

export function numberSuppliers(sheets: readonly Sheet[], known: ReadonlyMap<number, SupplierFacts>): Suppliers {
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
}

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
