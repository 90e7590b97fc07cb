import { type BookComparison, type ComparisonQuery, differenceKind } from '../../../../lib/contracts/books.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { signOf } from '../../../../lib/domain/document-types.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import { comparisonReport } from '../../../../lib/views/book-comparison.ts';
import type { Taxpayer } from '../../../../lib/views/model.ts';
import { compareBooks, type Difference, describeDifference, vatInDoubt } from '../../../tax/facts/book-comparison.ts';
import { cell, type Hit } from '../../../tax/facts/documents/hits.ts';
import { rutAt, textAt, unpackDate } from '../../../tax/records/rcv/documents.ts';
import { sum } from '../../../tax/rounding.ts';
import { decodeStoredParts, type StoredPart } from '../../../tax/stored/part.ts';

// Runs on the CPU pool.

export interface ComparisonRequest extends ComparisonQuery {
  taxpayer: Taxpayer;
  period: Period;
  parts: StoredPart[];
  asOf: CalendarDate;
}

const PAGE_SIZE = 50;

const signed = (hit: Hit, column: 'net' | 'total'): number => signOf(cell(hit, 'type')) * cell(hit, column) || 0;

function documentOf(hit: Hit) {
  const {
    sheet: { documents, origin, period },
    row,
  } = hit;
  return {
    period,
    type: cell(hit, 'type'),
    folio: cell(hit, 'folio'),
    date: unpackDate(cell(hit, 'date')),
    rut: cell(hit, 'rutBody') ? rutAt(documents, row) : null,
    name: textAt(documents.name, row),
    net: signed(hit, 'net'),
    vat: hit.amount,
    total: signed(hit, 'total'),
    file: origin.name,
    line: documents.line[row] ?? 0,
  };
}

const totalsOf = (sheets: readonly Hit['sheet'][], hits: readonly Hit[]) => ({
  files: sheets.map(({ origin }) => origin.name),
  documents: hits.length,
  net: sum(hits, (hit) => signed(hit, 'net')),
  vat: sum(hits, (hit) => hit.amount),
  total: sum(hits, (hit) => signed(hit, 'total')),
});

/** With no case, accents, or the marks of a RUT or an amount. */
const plain = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\p{M}\p{Pd}.$]/gu, '')
    .toLowerCase();

function mentions({ booked, registered }: Difference, words: readonly string[]): boolean {
  const documents = [booked, registered].flatMap((hit) => (hit ? documentOf(hit) : []));
  const text = plain(
    documents.flatMap(({ folio, rut, name, net, vat, total }) => [folio, rut, name, net, vat, total]).join(' '),
  );
  return words.every((word) => text.includes(word));
}

/** Null unless the month has both records. */
export function comparisonOf(request: ComparisonRequest, pageSize = PAGE_SIZE): BookComparison | null {
  const { taxpayer, period, side, kind, search = '', page, parts, asOf } = request;
  const month = compareBooks(side, decodeStoredParts(parts), taxpayer.rut, asOf).find((each) => each.period === period);
  if (!month) return null;
  const words = plain(search).split(/\s+/).filter(Boolean);
  const groups = differenceKind.options.map((each) => ({
    kind: each,
    own: month.differences.filter((one) => one.kind === each),
  }));
  const found = groups
    .flatMap((group) => (!kind || group.kind === kind ? group.own.sort((a, b) => vatInDoubt(b) - vatInDoubt(a)) : []))
    .filter((difference) => words.length === 0 || mentions(difference, words));
  return {
    period,
    side,
    book: totalsOf(month.book, month.booked),
    register: totalsOf(month.register, month.registered),
    flaws: month.flaws,
    matched: month.matched,
    kinds: groups.map(({ kind, own }) => ({ kind, count: own.length, vat: sum(own, vatInDoubt) })),
    found: found.length,
    pageSize,
    differences: found.slice((page - 1) * pageSize, page * pageSize).map((difference) => ({
      kind: difference.kind,
      message: describeDifference(difference),
      booked: difference.booked && documentOf(difference.booked),
      registered: difference.registered && documentOf(difference.registered),
    })),
  };
}

/** A sheet holds no more. */
const MOST_ROWS = 1_000_000;

export async function comparisonXlsx(request: ComparisonRequest): Promise<Uint8Array | null> {
  const comparison = comparisonOf(request, MOST_ROWS);
  const { reportXlsx } = await import('../../../reports/spreadsheets/workbook.ts');
  return comparison && reportXlsx(comparisonReport(comparison, request.taxpayer, request.asOf));
}
