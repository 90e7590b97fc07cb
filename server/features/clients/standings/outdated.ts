import { type SQL, sql } from 'drizzle-orm';
import { addDays, type CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { CHANGED_INPUTS, type ChangedInput, type OutdatedReason } from '../../../../lib/domain/outdated.ts';
import { type Standing, standings } from '../../../infra/database/schema/standings.ts';
import { RULES_VERSION } from '../../../tax/index.ts';

/** Within a month, indexation and fines take at most one step. */
const CUT_OFF_HOLDS_DAYS = 31;

/** What has changed for a client since a run read its inputs. */
export const outdatedSince = (
  { changedInputs }: Standing,
  run: { inputsRevision: number; rulesVersion: string | null },
): OutdatedReason[] => [
  ...CHANGED_INPUTS.filter((input) => (changedInputs[input] ?? 0) > run.inputsRevision),
  ...(run.rulesVersion === RULES_VERSION ? [] : (['rules'] as const)),
];

/** Only each input's last change is kept, so one that changed again after both runs is missed. */
export function changedBetween({ changedInputs }: Standing, ...runs: { inputsRevision: number }[]): ChangedInput[] {
  const [from = 0, to = 0] = runs.map(({ inputsRevision }) => inputsRevision).sort((a, b) => a - b);
  return CHANGED_INPUTS.filter((input) => (changedInputs[input] ?? 0) > from && (changedInputs[input] ?? 0) <= to);
}

/** Why a standing's assessment is not today's. */
export function outdatedReasons(standing: Standing, today: CalendarDate): OutdatedReason[] {
  const { asOf, assessedRevision, rulesVersion, prescribesOn } = standing;
  if (!asOf) return [];
  const reasons = outdatedSince(standing, { inputsRevision: assessedRevision, rulesVersion });
  if (prescribesOn && prescribesOn < today) reasons.push('prescription');
  if (asOf > today || asOf < addDays(today, -CUT_OFF_HOLDS_DAYS)) reasons.push('cut-off');
  return reasons;
}

/** `outdatedReasons` is not empty. */
export function outdatedCondition(today: CalendarDate): SQL {
  const { asOf, inputsRevision, assessedRevision, rulesVersion, prescribesOn } = standings;
  return sql`(${asOf} is not null and (${inputsRevision} > ${assessedRevision} or ${rulesVersion} <> ${RULES_VERSION}
    or ${prescribesOn} < ${today} or ${asOf} not between ${addDays(today, -CUT_OFF_HOLDS_DAYS)} and ${today}))`;
}
