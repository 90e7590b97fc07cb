import type { Documents } from '../../records/rcv/documents.ts';
import { sum } from '../../rounding.ts';
import { type Batch, emptyBatch, sortIntoBatches } from './batches.ts';
import type { Codes } from './line.ts';
import { LINES, lineOf } from './lines.ts';
import type { FormContext, Source } from './measures.ts';

/** A line's whole pesos and count of documents, from all the batches of its book. */
export const evaluate = (source: Source, batches: readonly Batch[], context: FormContext) => ({
  pesos: Math.round(sum(batches, (batch) => source.pesos(batch, context))),
  count: sum(batches, (batch) => (source.counts(batch) ? batch.count : 0)),
});

/** The rows of a register that a line takes, each with the pesos that it adds. */
export function rowsBehind(
  source: Source,
  documents: Documents,
  taxpayerBody: number,
  context: FormContext,
): { row: number; amount: number }[] {
  const rows: { row: number; amount: number }[] = [];
  let pending: { row: number; batch: Batch } | null = null;
  const settle = () => {
    const amount = pending ? Math.round(source.pesos(pending.batch, context)) : 0;
    if (pending && (amount !== 0 || (!source.byTaxCode && source.counts(pending.batch))))
      rows.push({ row: pending.row, amount });
  };
  sortIntoBatches(documents, source.side, taxpayerBody, (row, type, category, role) => {
    settle();
    pending = { row, batch: emptyBatch(type, category, role) };
    return pending.batch;
  });
  settle();
  return rows;
}

/** The codes given, with every formula worked out unless its code is `fixed`. */
export function withTotals(given: Codes, fixed: Codes = {}): Record<string, number> {
  const known = new Map(Object.entries(fixed).map(([code, value]) => [Number(code), value]));
  const at = (code: number): number => {
    const value = known.get(code) ?? lineOf(code)?.formula?.(at) ?? given[code] ?? 0;
    known.set(code, value);
    return value;
  };
  return {
    ...given,
    ...fixed,
    ...Object.fromEntries(LINES.flatMap(({ code, formula }) => (formula ? [[code, at(code)]] : []))),
  };
}
