import type { SummaryTotals } from '../../../../lib/domain/books.ts';
import type { Documents } from '../../records/rcv/documents.ts';

/** The sums of one document type, unsigned. */
export interface TypeTotals extends Omit<SummaryTotals, 'nonRecoverableVat' | 'total'> {
  retainedVat: number;
  /** Documents that carry third parties' IVA. */
  withThirdPartyVat: number;
}

export const noTotals = (type: number): TypeTotals => ({
  type,
  count: 0,
  exempt: 0,
  net: 0,
  vat: 0,
  commonUseVat: 0,
  retainedVat: 0,
  withThirdPartyVat: 0,
});

function addDocuments(byType: Map<number, TypeTotals>, documents: Documents): void {
  const { count, type, exempt, net, vat, commonUseVat, retainedVat, thirdPartyVat } = documents;
  let totals = noTotals(-1);
  for (let row = 0; row < count; row++) {
    const own = type[row] ?? 0;
    if (own !== totals.type) {
      totals = byType.get(own) ?? noTotals(own);
      if (totals.count === 0) byType.set(own, totals);
    }
    totals.count++;
    totals.exempt += exempt[row] ?? 0;
    totals.net += net[row] ?? 0;
    totals.vat += vat[row] ?? 0;
    totals.commonUseVat += commonUseVat[row] ?? 0;
    totals.retainedVat += retainedVat[row] ?? 0;
    if (thirdPartyVat[row] !== 0) totals.withThirdPartyVat++;
  }
}

export function totalsByType(registers: readonly Documents[]): TypeTotals[] {
  const byType = new Map<number, TypeTotals>();
  for (const documents of registers) addDocuments(byType, documents);
  return [...byType.values()].sort((a, b) => a.type - b.type);
}
