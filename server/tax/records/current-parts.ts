import type { PartTotals } from './kind.ts';
import { kindOf } from './kinds.ts';
import type { DocumentsPart, RecordPart, Sourced } from './parts.ts';

/** The fields that decide what a part replaces. A store can ask with these alone, before it loads any document. */
export interface PartIdentity {
  kind: RecordPart['kind'];
  book?: string | null;
  period?: string | null;
  onlyType?: number | null;
}

type PartCounts = PartIdentity & Pick<PartTotals, 'documents' | 'documentsByType'>;

export const slotOf = (part: PartIdentity): string => `${part.kind} ${part.book ?? ''} ${part.period ?? ''}`;

/**
 * Of parts in order of arrival, those that nothing later replaced. A whole register replaces all before it for its
 * book and month, and a single-type download only an earlier one of its type.
 */
export function currentParts<Part extends PartIdentity>(parts: readonly Part[]): Part[] {
  const replaced = new Set<string>();
  return parts
    .toReversed()
    .filter((part) => {
      if (kindOf(part).replaced === 'never') return true;
      const slot = slotOf(part);
      const own = part.onlyType ? `${slot} ${part.onlyType}` : slot;
      const current = !replaced.has(slot) && !replaced.has(own);
      replaced.add(own);
      return current;
    })
    .reverse();
}

/** The types of a whole register that later single-type downloads stand in for: its rows of those types do not count. */
export const overriddenTypes = (register: Sourced<DocumentsPart>, current: readonly Sourced[]): number[] =>
  register.onlyType
    ? []
    : current.flatMap((part) =>
        'onlyType' in part && part.onlyType && slotOf(part) === slotOf(register) ? [part.onlyType] : [],
      );

/** How many documents a book's month has now, of the types that `part` would replace. */
export function documentsReplacedBy(part: PartCounts, earlier: readonly PartCounts[]): number {
  if (kindOf(part).replaced !== 'unless-fewer') return 0;
  const current = currentParts(earlier.filter((other) => slotOf(other) === slotOf(part)));
  if (!part.onlyType && !current.some((held) => held.onlyType)) return current[0]?.documents ?? 0;
  const byType: Record<string, number> = {};
  for (const held of current)
    Object.assign(byType, held.onlyType ? { [held.onlyType]: held.documents } : held.documentsByType);
  return part.onlyType ? (byType[part.onlyType] ?? 0) : Object.values(byType).reduce((sum, count) => sum + count, 0);
}
