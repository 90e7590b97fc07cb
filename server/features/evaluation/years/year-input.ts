import type { Estimate, NoEstimate } from '../../../../lib/contracts/year.ts';
import { periodYear } from '../../../../lib/domain/period.ts';
import { now, today } from '../../../infra/clock.ts';
import { cpuModule } from '../../../infra/cpu/pool.ts';
import type { Db } from '../../../infra/database/database.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { loadPaidMarks, loadParameters, profileOf, type SubjectRow } from '../../clients/index.ts';
import { loadParts } from '../../records/index.ts';
import { loadDraftRow, loadMarked, saveOutcome } from '../drafts/store.ts';
import type { YearInput } from './tasks.ts';

export const yearTasks = cpuModule<typeof import('./tasks.ts')>(new URL('./tasks.js', import.meta.url));

export function requireYearBegun(year: number): void {
  if (year > periodYear(today())) throw new Refusal(400, 'period-not-begun', `Aún no empieza el año ${year}.`);
}

/** A year's typed values are kept as a month's are, under the period `2026`. */
export const loadYearInput = async (db: Db, subject: SubjectRow, year: number): Promise<YearInput> => ({
  rut: subject.rut,
  profile: profileOf(subject),
  parts: await loadParts(db, subject.id),
  markedPaid: (await loadPaidMarks(db, subject.id)).map(({ period }) => period),
  year,
  asOf: today(),
  parameters: await loadParameters(db, subject.workspaceId),
  typed: (await loadDraftRow(db, subject.id, String(year)))?.typed ?? {},
});

export function estimated<Result extends object>(result: Result | NoEstimate): Result {
  if ('code' in result) throw new Refusal(409, result.code, result.message);
  return result;
}

export async function estimateYear({ db, cpu }: Services, subject: SubjectRow, year: number): Promise<Estimate> {
  requireYearBegun(year);
  return estimated(await cpu.run(yearTasks, 'estimateOf', await loadYearInput(db, subject, year)));
}

/** Keeps what a client's year comes to, for the board. */
export async function refreshYear({ db, cpu }: Services, { id }: { id: string }, period: string): Promise<void> {
  const { subject, inputs } = await loadMarked(db, id, period);
  const summary = await cpu.run(yearTasks, 'summaryOf', await loadYearInput(db, subject, Number(period)));
  await saveOutcome(db, id, period, { summary, inputs, computedAt: now(), earlier: null });
}
