import { signOf } from '../../../../lib/domain/document-types.ts';
import type { MonthBook } from '../facts/books.ts';
import { type EvidenceList, hitEvidence } from './evidence.ts';

/** The documents of a book that carry some other tax, each with what it adds. */
export function taxEvidence({ sheets }: MonthBook, codes: readonly number[]): EvidenceList {
  const hits = sheets.flatMap((sheet) => {
    const { taxes, type } = sheet.documents;
    const byRow = new Map<number, number>();
    taxes.row.forEach((row, at) => {
      if (codes.includes(taxes.code[at] ?? 0)) byRow.set(row, (byRow.get(row) ?? 0) + (taxes.amount[at] ?? 0));
    });
    return Array.from(byRow, ([row, amount]) => ({ sheet, row, amount: signOf(type[row] ?? 0) * amount }));
  });
  return hitEvidence(hits);
}
