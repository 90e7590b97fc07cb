import type { Period } from '../domain/period.ts';
import type { Rut } from '../domain/rut.ts';
import type { RcvBook } from './calls.ts';
import { type ListedReturn, listReturns, readReturnForm } from './f29.ts';
import { type RegisterDetail, readDetail, readSummary } from './rcv.ts';
import type { SummaryLine } from './rcv-replies.ts';
import type { Sii } from './transport.ts';

/** What is read of each month: a register, or its F29. */
export type Slot = RcvBook | 'f29';

export interface Wanted {
  slot: Slot;
  /** The fingerprint of what is already stored, if any. */
  known: string | null;
}

export interface MonthKey {
  rut: Rut;
  period: Period;
  /** The month has not ended. */
  open: boolean;
}

export type Reading = { slot: Slot; fingerprint: string } & (
  | { kind: 'unchanged' }
  | ({ kind: 'register'; slot: RcvBook; summary: SummaryLine[] } & RegisterDetail)
  | { kind: 'filing'; forms: (ListedReturn & { pdf: Uint8Array })[] }
);

/** One cheap call, and the costly ones only if that shows a change. Throws `SiiFailure`. */
export async function readSlot(sii: Sii, { rut, period, open }: MonthKey, { slot, known }: Wanted): Promise<Reading> {
  if (slot === 'f29') {
    const listed = await listReturns(sii, rut, period);
    const fingerprint = listed.map(({ folio }) => folio).join(' ');
    if (fingerprint === known) return { kind: 'unchanged', slot, fingerprint };
    const forms = [];
    for (const item of listed) forms.push({ ...item, pdf: await readReturnForm(sii, rut, item) });
    return { kind: 'filing', slot, fingerprint, forms };
  }
  const key = { rut, period, book: slot };
  const summary = await readSummary(sii, key);
  const { fingerprint } = summary;
  if (fingerprint === known) return { kind: 'unchanged', slot, fingerprint };
  return {
    kind: 'register',
    slot,
    fingerprint,
    summary: summary.lines,
    ...(await readDetail(sii, key, summary, open)),
  };
}
