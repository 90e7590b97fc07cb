import { documentTypeName, signOf } from '../../../../lib/domain/document-types.ts';
import { formatCount } from '../../../../lib/domain/pesos.ts';
import type { Amounts, RecordKind, Shown } from '../kind.ts';
import type { SummaryPart, SummaryRow } from '../parts.ts';
import { amountsText, noAmounts } from './amounts.ts';
import { isSummaryHeader, readSummary } from './summary.ts';

function amountsOf(rows: readonly SummaryRow[]): Amounts {
  const amounts = noAmounts();
  for (const row of rows)
    for (const amount of ['exempt', 'net', 'vat', 'total'] as const) amounts[amount] += signOf(row.type) * row[amount];
  return amounts;
}

const lineOf = (row: SummaryRow): string =>
  `${documentTypeName(row.type)}: ${formatCount(row.count, 'documento')}, ${amountsText(row)}`;

const show = ({ rows }: Omit<SummaryPart, 'period'>): Shown => ({
  fields: { totals: amountsOf(rows) },
  totals: amountsText(amountsOf(rows)),
  rows: () => rows.map(({ line: _, ...row }) => row),
  lines: (withRows) => (withRows ? rows.map(lineOf) : []),
});

export const summary: RecordKind<SummaryPart> = {
  files: { recognises: isSummaryHeader, read: readSummary, placed: 'month', show },
  replaced: 'unless-fewer',
  totals({ book, period, rows }) {
    const documentsByType: Record<string, number> = {};
    for (const { type, count } of rows) documentsByType[type] = (documentsByType[type] ?? 0) + count;
    const documents = rows.reduce((sum, { count }) => sum + count, 0);
    return { book, period, documents, documentsByType, ...amountsOf(rows) };
  },
};
