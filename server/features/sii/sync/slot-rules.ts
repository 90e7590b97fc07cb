import type { FeeBook, FileKind } from '../../../../lib/domain/books.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { type Period, periodMonth } from '../../../../lib/domain/period.ts';
import type { Slot } from '../../../../lib/domain/sii-slots.ts';
import type { TaxCategory } from '../../../../lib/domain/taxpayer-profile.ts';
import type { RcvBook } from '../../../../lib/sii/calls.ts';
import { F22_MONTH, taxYearAt } from '../../../../lib/sii/f22.ts';
import type { siiSlots } from '../../../infra/database/schema/sources.ts';
import { periodOfTaxYear } from '../../../tax/records/f22/codes.ts';
import type { RecordPart } from '../../../tax/records/parts.ts';
import { allocateDocuments } from '../../../tax/records/rcv/documents.ts';

export type SlotState = typeof siiSlots.$inferSelect;

/** Ended months that still change: invoices are accepted or rejected, and the F29 is filed. */
export const RECENT_MONTHS = 2;
/** A boleta may be dated up to three months before it is issued. */
const BACKDATED_MONTHS = 3;

export interface SlotMonth {
  period: Period;
  startOfActivities: CalendarDate | null;
  /** 0 for the month in progress. */
  age: number;
  /** Never read, or last read before it ended. */
  unread: boolean;
  /** Not looked at in this sync or, by the schedule, this week. */
  unchecked: boolean;
  /** The SII had something when last asked. */
  hadAny: boolean;
  category: TaxCategory | null;
}

export interface StoredAs {
  fileKind: FileKind;
  /** The parts that say that there is nothing. The first names the kind and book. */
  empty(period: Period): [RecordPart, ...RecordPart[]];
  /**
   * `fact`: nothing is a fact that figures rest on, and never erases documents. `check`: it is stored where it lets a
   * check run, or clears earlier documents. `clearing`: only for the latter.
   */
  nothingIs: 'fact' | 'check' | 'clearing';
}

export type Source = 'sii-rcv' | 'sii-f29' | 'sii-f22' | 'sii-fees' | 'sii-notices';

interface SlotRules {
  /** The assessment's source that answers for it, if any does. */
  source: Source | null;
  /** Its source has failed without it. */
  essential: boolean;
  isDue(month: SlotMonth): boolean;
  /** Null for what is no record of the taxpayer's: another feature keeps it. */
  storedAs: StoredAs | null;
}

const always = ({ age, unread, unchecked }: SlotMonth) => age <= RECENT_MONTHS || unread || unchecked;

function emptyRegister(book: RcvBook, period: Period): RecordPart {
  const documents = allocateDocuments(0);
  return { kind: 'register', book, period, onlyType: null, documents, itemised: true, unreadableRows: 0 };
}

const mainBook = (book: 'sales' | 'purchases'): SlotRules => ({
  source: 'sii-rcv',
  essential: true,
  isDue: always,
  storedAs: {
    fileKind: book,
    nothingIs: 'fact',
    empty: (period) => [emptyRegister(book, period), { kind: 'summary', book, period, rows: [], unreadableRows: 0 }],
  },
});

const otherPurchases = (book: RcvBook, nothingIs: StoredAs['nothingIs'], isDue: SlotRules['isDue']): SlotRules => ({
  source: 'sii-rcv',
  essential: false,
  isDue,
  storedAs: { fileKind: 'purchases', nothingIs, empty: (period) => [emptyRegister(book, period)] },
});

const fees = (book: FeeBook, isDue: SlotRules['isDue']): SlotRules => ({
  source: 'sii-fees',
  essential: true,
  isDue,
  storedAs: {
    fileKind: 'fees',
    nothingIs: 'fact',
    empty: (period) => [{ kind: 'fees', book, period, receipts: [], partial: null }],
  },
});

/** When each slot is asked for, and how it is kept. lib/sii/slots.ts says how it is read. */
export const SLOT_RULES: Record<Slot, SlotRules> = {
  sales: mainBook('sales'),
  purchases: mainBook('purchases'),
  // An invoice is pending for eight days, so an old month is asked only to clear those that we still hold.
  'purchases-pending': otherPurchases(
    'purchases-pending',
    'check',
    ({ age, hadAny }) => age <= RECENT_MONTHS || hadAny,
  ),
  'purchases-claimed': otherPurchases(
    'purchases-claimed',
    'clearing',
    ({ age, unread }) => age <= RECENT_MONTHS || unread,
  ),
  f29: {
    source: 'sii-f29',
    essential: true,
    isDue: (month) => month.age > 0 && always(month),
    storedAs: {
      fileKind: 'f29',
      nothingIs: 'fact',
      empty: (period) => [{ kind: 'filing', period, returns: [], line: 1 }],
    },
  },
  f22: {
    source: 'sii-f22',
    essential: true,
    isDue: (month) =>
      periodMonth(month.period) === F22_MONTH &&
      (month.startOfActivities ?? '') < `${taxYearAt(month.period)}-01-01` &&
      always(month),
    storedAs: {
      fileKind: 'f22',
      nothingIs: 'fact',
      empty: (period) => [{ kind: 'f22', period: periodOfTaxYear(taxYearAt(period)), returns: [], line: 1 }],
    },
  },
  'fees-received': fees('fees-received', always),
  'fees-issued': fees('fees-issued', (month) => month.category === 'second' && always(month)),
  // Each look costs a request, and an old month can only lose boletas, by annulment.
  'fees-third-party': fees(
    'fees-third-party',
    ({ age, unread, unchecked, hadAny }) => age <= BACKDATED_MONTHS || unread || (hadAny && unchecked),
  ),
  proposal: { source: null, essential: false, isDue: ({ age }) => age === 1, storedAs: null },
  notices: { source: 'sii-notices', essential: true, isDue: ({ age }) => age === 0, storedAs: null },
};
