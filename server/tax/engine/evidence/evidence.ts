import type { Evidence } from '../../../../lib/contracts/finding.ts';
import { documentTypeName, isReceipt, signOf } from '../../../../lib/domain/document-types.ts';
import { formatCount } from '../../../../lib/domain/pesos.ts';
import type { Line, Terms } from '../../forms/f29/line.ts';
import { termsOf, valueIn } from '../../forms/f29/lines.ts';
import { rutAt, textAt, unpackDate } from '../../records/rcv/documents.ts';
import { sum } from '../../rounding.ts';
import { bySize, cell, type Hit, vatAt } from '../documents/hits.ts';
import type { MonthBook } from '../facts/books.ts';
import type { FiledReturn } from '../facts/filings.ts';

/** Evidence that becomes objects only for the page that is asked for. */
export interface EvidenceList {
  count: number;
  slice(from: number, to: number): Evidence[];
}

export const FIRST_PAGE = 20;

export const listed = (pieces: readonly Evidence[]): EvidenceList => ({
  count: pieces.length,
  slice: (from, to) => pieces.slice(from, to),
});

export const joined = (...lists: EvidenceList[]): EvidenceList => ({
  count: sum(lists, (list) => list.count),
  slice(from, to) {
    let start = 0;
    return lists.flatMap((list) => {
      const [first, last] = [Math.max(0, from - start), Math.min(list.count, to - start)];
      start += list.count;
      return first < last ? list.slice(first, last) : [];
    });
  },
});

/** The first page in order, without sorting the rest. */
function firstPage<Found extends Hit>(hits: readonly Found[]): Found[] {
  const page: Found[] = [];
  for (const hit of hits) {
    const last = page[FIRST_PAGE - 1];
    if (last && bySize(hit, last) >= 0) continue;
    page.splice(page.findLastIndex((kept) => bySize(kept, hit) <= 0) + 1, 0, hit);
    page.length = Math.min(page.length, FIRST_PAGE);
  }
  return page;
}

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
      if (to > FIRST_PAGE) sorted ??= hits.toSorted(bySize);
      return (sorted ?? firstPage(hits)).slice(from, to).map((hit) => documentEvidence(hit, noteOf?.(hit)));
    },
  };
}

/** Those of some lines that a return has, and the first always: its being 0 may be the point. */
export const codeEvidence = (filed: FiledReturn, ...cited: (Line | Terms)[]): EvidenceList =>
  listed(
    cited
      .flatMap((each) => ('code' in each ? each : termsOf(each).map(({ line }) => line)))
      .filter((line, index) => index === 0 || valueIn(filed, line) !== 0)
      .map((line) => ({
        kind: 'f29-code',
        file: filed.origin.name,
        line: filed.lines[line.code] ?? null,
        period: filed.period,
        code: String(line.code),
        label: line.label,
        value: valueIn(filed, line),
        ...(line.unit !== 'pesos' && { unit: line.unit }),
      })),
  );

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
