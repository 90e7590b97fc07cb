import { BOOK_LABELS } from '../domain/books.ts';
import type { Slot } from '../domain/sii-slots.ts';
import type { MonthKey, RcvBook } from './calls.ts';
import { readF22 } from './f22.ts';
import { readFiling } from './f29.ts';
import { feeReportReader } from './fee-reports.ts';
import { readThirdPartyFees } from './fees-third-party.ts';
import { readNotices } from './notices.ts';
import { readProposal } from './proposal.ts';
import { registerReader } from './rcv.ts';
import type { Read } from './replies.ts';
import type { Sii } from './transport.ts';

interface SlotDefinition {
  /** As it reads inside a sentence. */
  noun: string;
  /** Slots of one service fail together. */
  service: string;
  /** Only the taxpayer's own session can read it. */
  holderOnly: boolean;
  /** No assessment stands without its service, whose captcha or closed session therefore ends the sync. */
  vital: boolean;
  read: Read<{ kind: string }>;
}

const register = (book: RcvBook) => ({
  noun: BOOK_LABELS[book].toLowerCase(),
  service: 'rcv',
  holderOnly: false,
  vital: true,
  read: registerReader(book),
});

const further = { holderOnly: true, vital: false };

/** How each slot is read. server/features/sii/sync/slot-rules.ts says when, and how it is kept. */
export const SLOTS = {
  sales: register('sales'),
  purchases: register('purchases'),
  'purchases-pending': register('purchases-pending'),
  'purchases-claimed': register('purchases-claimed'),
  f29: { noun: 'F29', service: 'f29', holderOnly: true, vital: true, read: readFiling },
  f22: { ...further, noun: 'F22', service: 'f22', read: readF22 },
  'fees-received': {
    ...further,
    noun: 'boletas de honorarios',
    service: 'bhe',
    read: feeReportReader('fees-received'),
  },
  'fees-issued': {
    ...further,
    noun: 'boletas de honorarios emitidas',
    service: 'bhe',
    read: feeReportReader('fees-issued'),
  },
  'fees-third-party': { ...further, noun: 'boletas de terceros', service: 'bte', read: readThirdPartyFees },
  proposal: { ...further, noun: 'propuesta de F29', service: 'proposal', read: readProposal },
  notices: { ...further, noun: 'notificaciones y cartas', service: 'mi-sii', read: readNotices },
} satisfies Record<Slot, SlotDefinition>;

export const slotLabel = (slot: Slot): string => SLOTS[slot].noun.replace(/^./, (first) => first.toUpperCase());

export interface Wanted {
  slot: Slot;
  /** The fingerprint of what is already stored, if any. */
  known: string | null;
}

export type Reading = { slot: Slot } & Awaited<ReturnType<(typeof SLOTS)[Slot]['read']>>;

export const readSlot = async (sii: Sii, month: MonthKey, { slot, known }: Wanted): Promise<Reading> => ({
  slot,
  ...(await SLOTS[slot].read(sii, month, known)),
});
