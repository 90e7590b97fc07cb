import type { Amendment } from '../../engine/finding.ts';
import { type Codes, type Line, type Terms, valueIn } from '../../engine/form.ts';
import type { Batch } from './batch.ts';
import { termsOf } from './lines.ts';
import { evaluate, type FormContext } from './measures.ts';

export interface LineGap {
  line: Line;
  sign: 1 | -1;
  registered: number;
  declared: number;
  /** The pesos of tax that the difference leaves out. */
  short: number;
  /** The types of document behind the line. */
  types: number[];
}

/** A group's lines in a return against the batches of their book, the shortest first. */
export function lineGaps(
  group: Terms,
  direction: 1 | -1,
  filed: { codes: Codes },
  batches: readonly Batch[],
  context: FormContext,
): LineGap[] {
  return termsOf(group)
    .flatMap(({ line, sign }) => {
      const { from } = line;
      if (!from || context.period < (line.since ?? '')) return [];
      const registered = evaluate(from, batches, context).pesos;
      const declared = valueIn(filed, line);
      const types = [...new Set(batches.filter((batch) => from.pesos(batch, context) !== 0).map(({ type }) => type))];
      return { line, sign, registered, declared, short: direction * sign * (registered - declared), types };
    })
    .sort((a, b) => b.short - a.short);
}

/** Gives a difference to the lines that are short, the shortest first, and what is left to the usual line. */
export function place(
  pesos: number,
  gaps: readonly Pick<LineGap, 'line' | 'sign' | 'short'>[],
  direction: 1 | -1,
  fallback: Line,
): Amendment[] {
  let left = pesos;
  const amendments = gaps.flatMap(({ line, sign, short }): Amendment[] => {
    const taken = Math.min(left, Math.max(0, short));
    left -= taken;
    return taken > 0 ? [[line, direction * sign * taken]] : [];
  });
  return left > 0 ? [...amendments, [fallback, direction * left]] : amendments;
}
