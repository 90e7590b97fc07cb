import type { Evidence } from '../../../../lib/contracts/finding.ts';
import { documentTypeName, isReceipt, signOf } from '../../../../lib/domain/document-types.ts';
import { groupBy } from '../../../../lib/domain/group-by.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../../../lib/domain/pesos.ts';
import { type EvidenceList, joined, listed } from '../../engine/evidence.ts';
import type { Flag } from '../../engine/finding.ts';
import { mix } from '../../engine/hashing.ts';
import { resultOf, type Verdict } from '../../engine/rule.ts';
import { rutAt, textAt, unpackDate } from '../../records/rcv/documents.ts';
import type { MonthBook } from '../books.ts';
import type { Facts } from '../facts.ts';
import { eachMonth, lacksOf } from '../scopes.ts';
import { amountOf, bySize, cell, type Hit, largest, vatAt } from './hits.ts';

function documentEvidence(hit: Hit, note: string | undefined): Evidence {
  const { sheet, row, amount } = hit;
  const { documents } = sheet;
  return {
    kind: 'document',
    file: sheet.origin.name,
    line: documents.line[row] || null,
    period: sheet.period,
    type: cell(hit, 'type'),
    folio: cell(hit, 'folio'),
    rut: rutAt(documents, row),
    name: textAt(documents.name, row),
    date: unpackDate(cell(hit, 'date')),
    net: cell(hit, 'net'),
    vat: vatAt(documents, row),
    total: cell(hit, 'total'),
    amount: amount || 0,
    ...(note === undefined ? {} : { note }),
  };
}

/** Documents, the largest amount first. */
export function hitEvidence<Found extends Hit>(hits: readonly Found[], noteOf?: (hit: Found) => string): EvidenceList {
  let sorted: Found[] | undefined;
  return {
    count: hits.length,
    slice(from, to) {
      sorted ??= hits.toSorted(bySize);
      return sorted.slice(from, to).map((hit) => documentEvidence(hit, noteOf?.(hit)));
    },
  };
}

/** A whole book behind a total: its summary's boletas, then every document, each with the IVA that it adds. */
export function bookEvidence({ sheets, summary }: MonthBook): EvidenceList {
  const receipts = summary?.rows
    .filter((row) => isReceipt(row.type))
    .map(
      (row): Evidence => ({
        kind: 'note',
        file: summary.origin.name,
        line: row.line || null,
        period: summary.period,
        text: `${documentTypeName(row.type)}: IVA de ${formatCount(row.count, 'documento')}, según el resumen`,
        amount: row.vat,
      }),
    );
  const details = sheets.map(
    (sheet): EvidenceList => ({
      count: sheet.documents.count,
      slice: (from, to) =>
        Array.from({ length: to - from }, (_, offset) => {
          const row = from + offset;
          const amount = signOf(sheet.documents.type[row] ?? 0) * vatAt(sheet.documents, row);
          return documentEvidence({ sheet, row, amount }, undefined);
        }),
    }),
  );
  return joined(listed(receipts ?? []), ...details);
}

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
  word: () => Pick<Flag, 'message'> & Partial<Flag>,
  noteOf?: (hit: Found) => string,
): Flag[] {
  if (hits.length === 0) return [];
  const amount = amountOf(hits);
  const facts = [hits.length, amount, fingerprint(hits)];
  return [{ period, amount, facts, evidence: hitEvidence(hits, noteOf), ...word() }];
}

/** `3 facturas, con $57.000 de IVA`. */
export const invoicesWithVat = (hits: readonly Hit[]): string =>
  `${formatCount(hits.length, 'factura')}, con ${formatPesos(amountOf(hits))} de IVA`;

/** One finding for each month's share of some purchases, worded around the largest. */
export function purchasesByMonth<Found extends Hit>(
  facts: Facts,
  all: readonly Found[],
  word: (hits: Found[], example: Found, period: Period) => Pick<Flag, 'message' | 'correction'>,
  noteOf: (hit: Found) => string,
): Verdict[] {
  const byPeriod = groupBy(all, (hit) => hit.sheet.period);
  return eachMonth(facts, ({ period }) => {
    const hits = byPeriod.get(period) ?? [];
    const findings = documentFindings(period, hits, () => word(hits, largest(hits), period), noteOf);
    return resultOf(findings, lacksOf(period, ['purchases'], facts));
  });
}
