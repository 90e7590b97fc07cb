import { isPlaceholderBody } from '../../../lib/domain/rut.ts';
import type { RecordPart } from '../records/parts.ts';

export const isCounterparty = (body: number): boolean => body !== 0 && !isPlaceholderBody(body);

/** The distinct suppliers in REGISTRO, as RUT bodies: the only ones whose facts the engine reads. */
export function counterpartyBodies(parts: readonly RecordPart[]): number[] {
  const bodies = new Set<number>();
  for (const part of parts)
    if (part.kind === 'register' && part.book === 'purchases')
      for (const body of part.documents.rutBody) bodies.add(body);
  return [...bodies].filter(isCounterparty);
}
