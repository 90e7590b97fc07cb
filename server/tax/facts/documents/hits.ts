import { formatDate } from '../../../../lib/domain/calendar-date.ts';
import { documentTypeName, signOf } from '../../../../lib/domain/document-types.ts';
import { type Period, periodMonth, periodYear } from '../../../../lib/domain/period.ts';
import { formatRut } from '../../../../lib/domain/rut.ts';
import { type Documents, rutAt, textAt, unpackDate } from '../../records/rcv/documents.ts';
import { sum } from '../../rounding.ts';
import type { Sheet } from '../books.ts';
import { PairIndex } from './pair-index.ts';

/** A document that a rule singles out, with the pesos that it puts on it. */
export interface Hit {
  sheet: Sheet;
  row: number;
  amount: number;
}

export const isInvoice = (type: number): boolean => type === 33 || type === 30 || type === 46 || type === 45;

/** An invoice that its seller issued, unlike a factura de compra. */
export const isSellersInvoice = (type: number): boolean => type === 33 || type === 30;

/** "Its IVA": recoverable plus common-use. */
export const vatAt = (documents: Documents, row: number): number =>
  (documents.vat[row] ?? 0) + (documents.commonUseVat[row] ?? 0);

/** Its IVA if it is an invoice; otherwise 0. */
export const invoiceVatAt = (documents: Documents, row: number): number =>
  isInvoice(documents.type[row] ?? 0) ? vatAt(documents, row) : 0;

/** The rows to which a test gives an amount above 0. */
export function findHits(sheets: readonly Sheet[], amountAt: (documents: Documents, row: number) => number): Hit[] {
  const hits: Hit[] = [];
  for (const sheet of sheets)
    for (let row = 0; row < sheet.documents.count; row++) {
      const amount = amountAt(sheet.documents, row);
      if (amount > 0) hits.push({ sheet, row, amount });
    }
  return hits;
}

/** The documents of some types that carry IVA, each with it. */
export const hitsOfType = (sheets: readonly Sheet[], wanted: (type: number) => boolean): Hit[] =>
  findHits(sheets, (documents, row) => (wanted(documents.type[row] ?? 0) ? vatAt(documents, row) : 0));

/** Every document of some counterparties, by RUT body, each with its signed IVA. */
export function documentsOf(sheets: readonly Sheet[], bodies: readonly number[]): Map<number, Hit[]> {
  const found = new Map(bodies.map((body): [number, Hit[]] => [body, []]));
  for (const sheet of bodies.length > 0 ? sheets : []) {
    const { documents } = sheet;
    for (let row = 0; row < documents.count; row++)
      found
        .get(documents.rutBody[row] ?? 0)
        ?.push({ sheet, row, amount: signOf(documents.type[row] ?? 0) * vatAt(documents, row) });
  }
  return found;
}

export const cell = ({ sheet, row }: Hit, column: 'type' | 'rutBody' | 'folio' | 'date' | 'net' | 'total'): number =>
  sheet.documents[column][row] ?? 0;

export const amountOf = (hits: readonly Hit[]): number => sum(hits, (hit) => hit.amount);

/** Oldest first, by what the documents say and never by their place in a file. */
export function byAge({ sheet: first, row: a }: Hit, { sheet: second, row: b }: Hit): number {
  if (first.period !== second.period) return first.period < second.period ? -1 : 1;
  const one = first.documents;
  const other = second.documents;
  return (
    (one.date[a] ?? 0) - (other.date[b] ?? 0) ||
    (one.rutBody[a] ?? 0) - (other.rutBody[b] ?? 0) ||
    (one.type[a] ?? 0) - (other.type[b] ?? 0) ||
    (one.folio[a] ?? 0) - (other.folio[b] ?? 0)
  );
}

export const bySize = (a: Hit, b: Hit): number => b.amount - a.amount || byAge(a, b);

/** `hits` is not empty. */
export const largest = <Found extends Hit>(hits: readonly Found[]): Found =>
  hits.reduce((best, hit) => (bySize(hit, best) < 0 ? hit : best));

export const formatPacked = (date: number): string => formatDate(unpackDate(date));

/** `Comercial Sur SpA (76.900.101-8)`. */
export function counterpartyOf({ sheet, row }: Hit): string {
  const [name, rut] = [textAt(sheet.documents.name, row), formatRut(rutAt(sheet.documents, row))];
  return name ? `${name} (${rut})` : `RUT ${rut}`;
}

/** `factura electrónica N° 70 del 04-05-2026`. */
export const documentOf = (hit: Hit): string =>
  `${documentTypeName(cell(hit, 'type')).toLowerCase()} N° ${cell(hit, 'folio')} del ${formatPacked(cell(hit, 'date'))}`;

/** How a message brings in the document whose arithmetic it shows. */
export const leadIn = (hits: readonly Hit[]): string => (hits.length === 1 ? 'Es la' : 'La mayor es la');

/** Months since year 0 of a date packed as `20260504`. */
export const monthNumber = (packed: number): number =>
  Math.floor(packed / 10_000) * 12 + (Math.floor(packed / 100) % 100) - 1;

export const periodNumber = (period: Period): number => periodYear(period) * 12 + periodMonth(period) - 1;

/** The same day some months on. It may not exist, as 31 February, and still compares rightly with real dates. */
export function monthsAfter(packed: number, months: number): number {
  const month = monthNumber(packed) + months;
  return Math.floor(month / 12) * 10_000 + ((month % 12) + 1) * 100 + (packed % 100);
}

/** The one document whose IVA equals a difference: exactly, or else within the tolerance. */
export function soleMatch(sheets: readonly Sheet[], pesos: number, tolerance: number): Hit | null {
  const near = findHits(sheets, (documents, row) => {
    const vat = signOf(documents.type[row] ?? 0) * vatAt(documents, row);
    return Math.abs(vat - pesos) <= tolerance ? vat : 0;
  });
  const exact = near.filter(({ amount }) => amount === pesos);
  const [hit, other] = exact.length > 0 ? exact : near;
  return hit && !other ? hit : null;
}

/** Whether a credit note of the same counterparty and total undoes a document. Each note undoes one, as they are asked. */
export function undoneBy(notes: readonly Hit[]): (hit: Hit) => boolean {
  const index = new PairIndex(notes.length);
  const left = new Int32Array(notes.length);
  for (const entry of notes.map((note) => index.add(cell(note, 'rutBody'), cell(note, 'total'))))
    left[entry] = (left[entry] ?? 0) + 1;
  return (hit) => {
    const entry = index.find(cell(hit, 'rutBody'), cell(hit, 'total'));
    if (!left[entry]) return false;
    left[entry]--;
    return true;
  };
}
