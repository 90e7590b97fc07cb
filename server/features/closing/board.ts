import { eq, inArray } from 'drizzle-orm';
import type { ClosingBoard, ClosingSelection } from '../../../lib/contracts/closing.ts';
import { periodOf } from '../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../lib/domain/period.ts';
import { today } from '../../infra/clock.ts';
import { type Db, inWorkspace, isUuid } from '../../infra/database/database.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import type { Services } from '../../infra/services.ts';
import { listMembers } from '../accounts/index.ts';
import { subjectNotFound } from '../clients/index.ts';
import { keepDrafted, refreshDraft } from '../evaluation/index.ts';
import { type LoadedMonth, loadMonths } from './months.ts';

export async function loadBoard(
  services: Services,
  workspaceId: string,
  period: Period,
  wantsSample = false,
): Promise<ClosingBoard> {
  const { db } = services;
  const kinds = await db
    .selectDistinct({ sample: riskSubjects.sample })
    .from(riskSubjects)
    .where(inWorkspace(riskSubjects, workspaceId));
  const hasBoth = kinds.length > 1;
  const sample = hasBoth ? wantsSample : (kinds[0]?.sample ?? false);
  if (period <= periodOf(today())) await keepDrafted(services, workspaceId, period, eq(riskSubjects.sample, sample));
  const months = await loadMonths(db, workspaceId, period, eq(riskSubjects.sample, sample));
  const clients = months.filter(({ belongs }) => belongs).map(({ client }) => client);
  return { period, today: today(), sample, hasBoth, members: await listMembers(db, workspaceId), clients };
}

export async function loadSelection(db: Db, workspaceId: string, { period, riskSubjectIds }: ClosingSelection) {
  const ids = [...new Set(riskSubjectIds.map((id) => id.toLowerCase()))];
  const months = await loadMonths(db, workspaceId, period, inArray(riskSubjects.id, ids.filter(isUuid)));
  if (months.length < ids.length) throw subjectNotFound();
  return months;
}

/** The selection with its drafts up to date, as whatever acts on an amount needs it. */
export async function draftSelection(
  services: Services,
  workspaceId: string,
  selection: ClosingSelection,
): Promise<LoadedMonth[]> {
  const months = await loadSelection(services.db, workspaceId, selection);
  const waiting = months.filter(({ client }) => client.needsDraft);
  for (const { subject } of waiting) await refreshDraft(services, subject, selection.period);
  return waiting.length > 0 ? loadSelection(services.db, workspaceId, selection) : months;
}
