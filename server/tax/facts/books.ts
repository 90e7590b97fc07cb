import { BOOK_LABELS, type Book } from '../../../lib/domain/books.ts';
import { type CalendarDate, periodOf } from '../../../lib/domain/calendar-date.ts';
import { documentTypeName, isReceipt } from '../../../lib/domain/document-types.ts';
import type { Period } from '../../../lib/domain/period.ts';
import { formatCount, formatInteger } from '../../../lib/domain/pesos.ts';
import { type Rut, rutBody } from '../../../lib/domain/rut.ts';
import { type Batch, isDispatchNote, isSettlement } from '../forms/f29/batch.ts';
import { overriddenTypes } from '../records/current-parts.ts';
import type { Origin, RegisterPart, Sourced, SummaryPart } from '../records/parts.ts';
import { selectedRows } from '../records/rcv/document-rows.ts';
import type { Documents } from '../records/rcv/documents.ts';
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
  registers: readonly Sourced<RegisterPart>[],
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
  const mismatches = summary ? countMismatches(batches, summary) : [];
  if (mismatches.length > 0)
    flaws.push(...(registers.length > 0 ? mismatches : ['está el resumen, pero no el detalle']));
  if (!summary && registers.length > 0 && registers.every((register) => register.onlyType))
    flaws.push('solo hay descargas por tipo de documento, sin el resumen que confirme que no faltan otros');
  return flaws;
}

/** `parts` are the current parts of one month. */
export function collectBook(book: Book, parts: readonly Sourced[], rut: Rut, asOf: CalendarDate): MonthBook {
  const registers = parts.filter(
    (part): part is Sourced<RegisterPart> => part.kind === 'register' && part.book === book,
  );
  const summary = parts.find((part): part is Sourced<SummaryPart> => part.kind === 'summary' && part.book === book);
  const sheets = registers
    .toSorted((a, b) => (a.onlyType ?? 0) - (b.onlyType ?? 0))
    .map((register) => ({
      period: register.period,
      origin: register.origin,
      documents: withoutTypes(register.documents, overriddenTypes(register, parts)),
    }));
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
    whole: inHand && flaws.length === 0,
    flaws: flaws.map((flaw) => `${BOOK_LABELS[book]} incompletas: ${flaw}.`),
  };
}

/** A register without its rows of the types that later single-type downloads replaced. */
export const withoutTypes = (documents: Documents, types: readonly number[]): Documents =>
  types.length === 0 ? documents : selectedRows(documents, (row) => !types.includes(documents.type[row] ?? 0));
