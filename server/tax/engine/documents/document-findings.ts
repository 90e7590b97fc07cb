import type { Period } from '../../../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../../../lib/domain/pesos.ts';
import { hitEvidence } from '../evidence/evidence.ts';
import type { Draft } from '../rules/rule.ts';
import { mix } from './hashing.ts';
import { amountOf, type Hit } from './hits.ts';

/** Stands for a set of documents and their amounts, in whatever order. */
export function fingerprint(hits: readonly Hit[]): number {
  let total = 0;
  for (const { sheet, row, amount } of hits) {
    const { rutBody, type, folio, date } = sheet.documents;
    const identity = mix(mix(mix(1, rutBody[row] ?? 0), type[row] ?? 0), folio[row] ?? 0);
    total += mix(mix(identity, date[row] ?? 0), amount);
  }
  return total;
}

/** One finding for a group of documents, or none for an empty group. */
export function documentFindings<Found extends Hit>(
  period: Period | null,
  hits: readonly Found[],
  word: () => Pick<Draft, 'message'> & Partial<Draft>,
  noteOf?: (hit: Found) => string,
): Draft[] {
  if (hits.length === 0) return [];
  const amount = amountOf(hits);
  const facts = [hits.length, amount, fingerprint(hits)];
  return [{ period, amount, facts, evidence: hitEvidence(hits, noteOf), ...word() }];
}

/** `3 facturas, con $57.000 de IVA`. */
export const invoicesWithVat = (hits: readonly Hit[]): string =>
  `${formatCount(hits.length, 'factura')}, con ${formatPesos(amountOf(hits))} de IVA`;
