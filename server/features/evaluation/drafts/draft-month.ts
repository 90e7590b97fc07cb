import { isDeepStrictEqual } from 'node:util';
import type { Draft, DraftSummary } from '../../../../lib/contracts/draft.ts';
import { periodOf } from '../../../../lib/domain/calendar-date.ts';
import { addMonths, formatPeriod, type Period } from '../../../../lib/domain/period.ts';
import { knownToPay } from '../../../../lib/views/draft-reading.ts';
import { now, today } from '../../../infra/clock.ts';
import { cpuModule } from '../../../infra/cpu/pool.ts';
import type { Db } from '../../../infra/database/database.ts';
import type { EarlierDraft } from '../../../infra/database/schema/drafts.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { differingCodes } from '../../../tax/index.ts';
import type { SubjectRow } from '../../clients/index.ts';
import { loadProposal } from '../../sii/index.ts';
import { loadEngineInput } from '../assessments/assess-subject.ts';
import { loadDraftRow, loadMarked, saveOutcome, tickedAsFiled } from './store.ts';
import type { DraftInput } from './tasks.ts';

export const draftTasks = cpuModule<typeof import('./tasks.ts')>(new URL('./tasks.js', import.meta.url));

const FIRST_PERIOD = '2000-01';

export function requireBegun(period: Period): void {
  if (period < FIRST_PERIOD)
    throw new Refusal(400, 'invalid-request', `Sereno hace borradores desde ${formatPeriod(FIRST_PERIOD)}.`);
  if (period > periodOf(today()))
    throw new Refusal(400, 'period-not-begun', `Aún no empieza ${formatPeriod(period)}: no hay nada que declarar.`);
}

export async function loadDraftInput(db: Db, subject: SubjectRow, period: Period) {
  requireBegun(period);
  const row = await loadDraftRow(db, subject.id, period);
  const input: DraftInput = {
    ...(await loadEngineInput(db, subject, today())),
    period,
    typed: row?.typed ?? {},
    ticked: await tickedAsFiled(db, subject.id, addMonths(period, -1)),
  };
  return { input, row };
}

function summaryOf(draft: Draft): DraftSummary {
  const { dueOn, codes, unknown, complete, toPay, carriedForward, missing, registers, record, filed } = draft;
  return {
    ...{ record, dueOn, codes, unknown, complete, toPay, carriedForward, missing, registers },
    filed: filed && {
      codes: filed.codes,
      toPay: filed.toPay,
      unpaid: filed.unpaid,
      carriedInExcess: filed.carriedInExcess,
      doubt: filed.doubt,
    },
  };
}

/** Follows the draft until a return arrives, and stands still from then on. One with no registers is of no use. */
function earlierDraft(draft: Draft, kept: EarlierDraft | null) {
  const { filed, codes, unknown, registers } = draft;
  if (knownToPay(draft) === null || (filed && kept)) return kept;
  return { at: now().toISOString(), beforeFiling: !filed, codes, unknown, registers };
}

function againstEarlier({ filed, registers }: Draft, earlier: EarlierDraft | null): Draft['filed'] {
  const registersChanged = earlier?.registers !== registers;
  if (!filed || !earlier || !(earlier.beforeFiling || registersChanged)) return filed;
  const matches = differingCodes(earlier.codes, filed.codes).every((code) => earlier.unknown.includes(code));
  return { ...filed, earlier: { at: earlier.at, beforeFiling: earlier.beforeFiling, matches, registersChanged } };
}

/** Drafts the month from what is stored now, and keeps what it came to. */
export async function refreshDraft({ db, cpu }: Services, { id }: { id: string }, period: Period): Promise<Draft> {
  const { subject, inputs } = await loadMarked(db, id);
  const { input, row } = await loadDraftInput(db, subject, period);
  const draft = await cpu.run(draftTasks, 'draftOf', input);
  const earlier = earlierDraft(draft, row?.earlier ?? null);
  // The ticks of the month before are not in the mark.
  const kept = row?.summary && 'codes' in row.summary && row.summary.codes;
  if (inputs !== row?.inputs || !isDeepStrictEqual(draft.codes, kept))
    await saveOutcome(db, subject.id, period, { summary: summaryOf(draft), inputs, computedAt: now(), earlier });
  return { ...draft, filed: againstEarlier(draft, earlier), proposal: await loadProposal(db, subject.id, period) };
}
