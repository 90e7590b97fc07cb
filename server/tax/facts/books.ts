import { BOOK_LABELS, type Book } from '../../../lib/domain/books.ts';
import { type CalendarDate, lastDayOf, periodOf } from '../../../lib/domain/calendar-date.ts';
import { documentTypeName, isReceipt } from '../../../lib/domain/document-types.ts';
import type { Period } from '../../../lib/domain/period.ts';
import { formatCount, formatInteger } from '../../../lib/domain/pesos.ts';
import { type Rut, rutBody } from '../../../lib/domain/rut.ts';
import { type Batch, isDispatchNote, isSettlement } from '../forms/f29/batch.ts';
import { overriddenTypes } from '../records/current-parts.ts';
import type { DocumentsPart, Origin, Sourced, SummaryPart } from '../records/parts.ts';
import { selectedRows } from '../records/rcv/document-rows.ts';
import type { Documents } from '../records/rcv/documents.ts';
import { packDate } from '../records/rcv/documents.ts';
import { sum } from '../rounding.ts';
import { batchesOf } from './batches.ts';

/** The documents of one file that still count. */
export interface Sheet {
  period: Period;
  origin: Origin;
  documents: Documents;
}

/** All that is in hand of one book in one month. */
export interface MonthBook {
  sheets: Sheet[];
  summary: Sourced<SummaryPart> | null;
  /** Of the detail. */
  batches: Batch[];
  count: number;
  /** Every source could state tax codes, sales categories and commissions. */
  itemised: boolean;
  inHand: boolean;
  /** The taxpayer's own book stands in for the SII's register. */
  standsIn: boolean;
  /** In hand and not partial. */
  whole: boolean;
  /** Why it is partial, in Spanish. */
  flaws: string[];
}

function countMismatches(batches: readonly Batch[], summary: SummaryPart): string[] {
  const types = new Set(
    [...batches, ...summary.rows].map(({ type }) => type).filter((type) => !isReceipt(type) && !isDispatchNote(type)),
  );
  return [...types].flatMap((type) => {
    const countIn = (rows: readonly { type: number; count: number }[]) =>
      sum(rows, (row) => (row.type === type ? row.count : 0));
    const [detail, listed] = [countIn(batches), countIn(summary.rows)];
    if (detail === listed) return [];
    const counts = `el resumen indica ${formatInteger(listed)} y el detalle trae ${formatInteger(detail)}`;
    return [`${documentTypeName(type)}: ${counts}`];
  });
}

function flawsOf(
  registers: readonly Sourced<DocumentsPart>[],
  summary: Sourced<SummaryPart> | null,
  batches: readonly Batch[],
  asOf: CalendarDate,
): string[] {
  const parts = summary ? [...registers, summary] : registers;
  const flaws: string[] = [];
  const unreadable = sum(parts, (part) => part.unreadableRows);
  if (unreadable > 0) flaws.push(`hay ${formatCount(unreadable, 'fila ilegible', 'filas ilegibles')}`);
  const early = parts.find((part) => periodOf(part.origin.obtainedOn ?? asOf) <= part.period);
  if (early) flaws.push(`el ${early === summary ? 'resumen' : 'detalle'} se obtuvo antes de que terminara el mes`);
  if (registers.some(holdsEarlierSales)) flaws.push('el libro trae también ventas de meses anteriores');
  const mismatches = summary ? countMismatches(batches, summary) : [];
  if (mismatches.length > 0)
    flaws.push(...(registers.length > 0 ? mismatches : ['está el resumen, pero no el detalle']));
  if (!summary && registers.length > 0 && registers.every((register) => register.onlyType))
    flaws.push('solo hay descargas por tipo de documento, sin el resumen que confirme que no faltan otros');
  return flaws;
}

/** A month's detail of one book, as the SII lists it or as the taxpayer keeps it. `parts` are that month's current ones. */
export const detailsOf = (kind: DocumentsPart['kind'], book: Book, parts: readonly Sourced[]) =>
  parts
    .filter((part): part is Sourced<DocumentsPart> => 'documents' in part && part.kind === kind && part.book === book)
    .toSorted((a, b) => (a.onlyType ?? 0) - (b.onlyType ?? 0))
    .map((part) => ({ ...part, documents: withoutTypes(part.documents, overriddenTypes(part, parts)) }));

/** The SII's register or, with none, the taxpayer's own book, less what it dates after its month. */
export function countedDetails(book: Book, parts: readonly Sourced[]): Sourced<DocumentsPart>[] {
  const registers = detailsOf('register', book, parts);
  if (registers.length > 0) return registers;
  return detailsOf('own-book', book, parts).map((part) => {
    const last = packDate(lastDayOf(part.period));
    const { date } = part.documents;
    const spills = date.some((day) => day > last);
    return spills ? { ...part, documents: selectedRows(part.documents, (row) => (date[row] ?? 0) <= last) } : part;
  });
}

/** A sale or two may be booked late. More than that are another month's, which the book holds as well. */
function holdsEarlierSales({ kind, book, period, documents: { date } }: DocumentsPart): boolean {
  if (kind !== 'own-book' || book === 'purchases') return false;
  const first = packDate(`${period}-01`);
  const earlier = date.filter((day) => day < first).length;
  return earlier > 1 && earlier >= date.length / 4;
}

/** `parts` are the current parts of one month. */
export function collectBook(book: Book, parts: readonly Sourced[], rut: Rut, asOf: CalendarDate): MonthBook {
  const registers = countedDetails(book, parts);
  const summary = parts.find((part): part is Sourced<SummaryPart> => part.kind === 'summary' && part.book === book);
  const sheets = registers.map(({ period, origin, documents }) => ({ period, origin, documents }));
  const batches = batchesOf(
    sheets.map((sheet) => sheet.documents),
    book === 'sales' || book === 'receipts' ? 'sales' : 'purchases',
    rutBody(rut),
  );
  const itemised = registers.every((register) => register.itemised);
  const flaws = flawsOf(registers, summary ?? null, batches, asOf);
  if (book === 'sales' && !itemised && batches.some((batch) => isSettlement(batch.type) && batch.commissionVat === 0))
    flaws.push('trae liquidaciones-factura sin su emisor ni su comisión, que sí están en el archivo del SII');
  const inHand = registers.length > 0 || summary !== undefined;
  return {
    sheets,
    summary: summary ?? null,
    batches,
    count: sum(batches, (batch) => batch.count),
    itemised,
    inHand,
    standsIn: registers.some(({ kind }) => kind === 'own-book'),
    whole: inHand && flaws.length === 0,
    flaws: flaws.map((flaw) => `${BOOK_LABELS[book]} incompletas: ${flaw}.`),
  };
}

/** A register without its rows of the types that later single-type downloads replaced. */
const withoutTypes = (documents: Documents, types: readonly number[]): Documents =>
  types.length === 0 ? documents : selectedRows(documents, (row) => !types.includes(documents.type[row] ?? 0));
