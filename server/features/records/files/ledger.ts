import type { Channel } from '../../../../lib/contracts/query.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { currentParts } from '../../../tax/records/current-parts.ts';
import { kindOf } from '../../../tax/records/kinds.ts';
import type { PackedPart } from '../../../tax/stored/part.ts';

export type PartFacts = Pick<
  PackedPart,
  'kind' | 'book' | 'period' | 'onlyType' | 'documents' | 'documentsByType' | 'filedOn'
>;

export interface LedgerPart extends PartFacts {
  id: string;
  /** As stored. */
  current: boolean;
}

export interface LedgerQuery {
  id: string;
  arrival: number;
  channel: Channel;
  digest: string;
  obtainedOn: CalendarDate;
  parts: LedgerPart[];
}

/** One taxpayer's queries without their documents, oldest first: enough to decide what replaces what. */
export type Ledger = LedgerQuery[];

export const partsOf = (queries: readonly LedgerQuery[]): LedgerPart[] => queries.flatMap(({ parts }) => parts);

export const isFetched = ({ channel }: { channel: Channel }): boolean => channel !== 'file';

const sameSlot = (a: PartFacts, b: PartFacts): boolean =>
  a.period === b.period && a.kind === b.kind && a.book === b.book;

/** Whether the order in which two parts arrived decides what counts. Returns go by their filing dates, if they differ. */
function compete(a: PartFacts, b: PartFacts): boolean {
  if (!sameSlot(a, b)) return false;
  if (kindOf(a).replaced !== 'never') return !a.onlyType || !b.onlyType || a.onlyType === b.onlyType;
  return a.documents > 0 && b.documents > 0 && (!a.filedOn || !b.filedOn || a.filedOn === b.filedOn);
}

export function competesWith(parts: readonly PartFacts[], queries: readonly LedgerQuery[]): boolean {
  return parts.some((part) => queries.some((query) => query.parts.some((other) => compete(part, other))));
}

/** Fetches that later fetches wholly stand in for. One that an upload replaced is kept, to come back if that is deleted. */
export function supersededFetches(ledger: Ledger): LedgerQuery[] {
  const fetches = ledger.filter(isFetched);
  const current = new Set(currentParts(partsOf(fetches)));
  const filings = [...current].filter((part) => kindOf(part).replaced === 'never');
  // A later reply with fewer returns could not read one of them, so the earlier reply still says something.
  for (const [index, filing] of filings.entries())
    if (filings.slice(index + 1).some((later) => sameSlot(filing, later) && later.documents >= filing.documents))
      current.delete(filing);
  return fetches.filter(({ parts }) => !parts.some((part) => current.has(part)));
}
