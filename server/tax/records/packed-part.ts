import { createHash } from 'node:crypto';
import type { PartKind } from '../../../lib/domain/books.ts';
import { compressPart, serializePart } from './codec.ts';
import type { PartTotals } from './kind.ts';
import { noAmounts } from './kind.ts';
import { kindOf } from './kinds.ts';
import type { RecordPart } from './parts.ts';

/** An encoded part, with all that a store needs to know without decoding it. */
export interface PackedPart extends PartTotals {
  kind: PartKind;
  digest: string;
  data: Uint8Array;
}

export function packPart(part: RecordPart): PackedPart {
  const serialized = serializePart(part);
  return {
    kind: part.kind,
    book: null,
    period: null,
    onlyType: null,
    documents: 0,
    documentsByType: {},
    filedOn: null,
    suppliers: null,
    ...noAmounts(),
    ...kindOf(part).totals(part),
    digest: createHash('sha256').update(serialized).digest('base64url'),
    data: compressPart(serialized),
  };
}
