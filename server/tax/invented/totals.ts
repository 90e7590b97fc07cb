import type { InventedDocument, InventedMonth, TypeTotals } from './model.ts';

export const vatOn = (net: number): number => Math.round((net * 19) / 100);

export function totalsByType(documents: readonly InventedDocument[]): TypeTotals[] {
  const byType = new Map<number, TypeTotals>();
  for (const { type, exempt, net, vat, total, commonUseVat, nonRecoverableVat } of documents) {
    const sums = byType.get(type) ?? { type, count: 0, exempt: 0, net: 0, vat: 0, total: 0 };
    byType.set(type, sums);
    sums.count += 1;
    sums.exempt += exempt;
    sums.net += net;
    sums.vat += vat;
    sums.total += total;
    if (commonUseVat) sums.commonUseVat = (sums.commonUseVat ?? 0) + commonUseVat;
    if (nonRecoverableVat) sums.nonRecoverableVat = (sums.nonRecoverableVat ?? 0) + nonRecoverableVat;
  }
  return [...byType.values()].sort((a, b) => a.type - b.type);
}

export const salesSummary = (month: Pick<InventedMonth, 'books' | 'receipts'>): TypeTotals[] => [
  ...totalsByType(month.books.sales),
  ...month.receipts,
];

export const totalsOfType = (rows: readonly TypeTotals[], type: number): TypeTotals =>
  rows.find((row) => row.type === type) ?? { type, count: 0, exempt: 0, net: 0, vat: 0, total: 0 };
