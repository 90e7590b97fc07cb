import type { Period } from '../../../lib/domain/period.ts';
import type { Slot } from '../../../lib/sii/reading.ts';
import type { RecordPart } from '../../tax/records/parts.ts';
import { allocateDocuments } from '../../tax/records/rcv/documents.ts';

/** A register known to be empty, or an F29 known not to be filed. */
export function emptyParts(slot: Slot, period: Period): RecordPart[] {
  if (slot === 'f29') return [{ kind: 'filing', period, returns: [], line: 1 }];
  const common = { book: slot, period, unreadableRows: 0 };
  const register: RecordPart = {
    kind: 'register',
    ...common,
    onlyType: null,
    itemised: true,
    documents: allocateDocuments(0),
  };
  return slot === 'sales' || slot === 'purchases' ? [register, { kind: 'summary', ...common, rows: [] }] : [register];
}
