import { and, eq, inArray, type SQL, sql } from 'drizzle-orm';
import type { ClosingBoard, ClosingClient, ClosingSelection } from '../../../lib/contracts/closing.ts';
import { type CalendarDate, formatDate, periodOf } from '../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import * as clock from '../../infra/clock.ts';
import { today } from '../../infra/clock.ts';
import { type Db, inWorkspace, isUuid } from '../../infra/database/database.ts';
import { closingTicks } from '../../infra/database/schema/closing.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { recordParts } from '../../infra/database/schema/records.ts';
import type { Standing } from '../../infra/database/schema/standings.ts';
import type { Services } from '../../infra/services.ts';
import { f29, valueIn } from '../../tax/forms/f29/lines.ts';
import { f29Due, isMissing } from '../../tax/index.ts';
import { listMembers } from '../accounts/index.ts';
import { displayName, loadParameters, type SubjectRow, selectClients, subjectNotFound } from '../clients/index.ts';
import { keepDrafted, lastDrafts, refreshDraft, undrafted } from '../evaluation/index.ts';
import { type ClientMonth, progressOf } from './step.ts';

export interface LoadedMonth {
  subject: SubjectRow;
  month: ClientMonth;
  client: ClosingClient;
  /** It had activities, or there is something of the month to show. */
  belongs: boolean;
}

/** What is stored of the month, by totals alone: a book's IVA is null where it is not in hand. */
async function loadHoldings(db: Db, subjects: SQL, period: Period) {
  const { riskSubjectId, kind, book, vat, documents, current } = recordParts;
  const vatOf = (name: string) =>
    sql<number | null>`coalesce(sum(${vat}) filter (where ${book} = ${name} and ${kind} = 'summary'),
      sum(${vat}) filter (where ${book} = ${name}))::float8`;
  const rows = await db
    .select({
      riskSubjectId,
      debit: vatOf('sales'),
      credit: vatOf('purchases'),
      hasReturn: sql<boolean>`bool_or(${kind} = 'filing' and ${documents} > 0)`,
    })
    .from(recordParts)
    .innerJoin(riskSubjects, eq(riskSubjects.id, riskSubjectId))
    .where(and(subjects, eq(recordParts.period, period), current))
    .groupBy(riskSubjectId);
  return new Map(rows.map((row) => [row.riskSubjectId, row]));
}

async function loadTicks(db: Db, subjects: SQL, period: Period): Promise<Map<string, ClientMonth['ticks']>> {
  const rows = await db
    .select({ tick: closingTicks })
    .from(closingTicks)
    .innerJoin(riskSubjects, eq(riskSubjects.id, closingTicks.riskSubjectId))
    .where(and(subjects, eq(closingTicks.period, period)));
  const ticks = new Map<string, ClientMonth['ticks']>();
  for (const { riskSubjectId, step, seen, createdBy, createdAt } of rows.map(({ tick }) => tick))
    ticks.set(riskSubjectId, {
      ...ticks.get(riskSubjectId),
      [step]: { by: createdBy, at: createdAt.toISOString(), seen },
    });
  return ticks;
}

function postponement(draft: ClientMonth['draft'], standing: Standing, period: Period, today: CalendarDate) {
  const amount = draft?.filed ? valueIn(draft.filed, f29.postponed) : 0;
  if (amount === 0) return null;
  const dueOn = standing.payments.find((payment) => payment.period === period)?.dueOn;
  const until = !dueOn
    ? ''
    : dueOn < today
      ? `: venció el ${formatDate(dueOn)}, sin pago confirmado`
      : ` hasta el ${formatDate(dueOn)}`;
  return `Postergó ${formatPesos(amount)} de IVA${until}.`;
}

/** One month of some of a workspace's clients, by name. It runs no engine: drafts are as they were last computed. */
async function loadMonths(db: Db, workspaceId: string, period: Period, which: SQL): Promise<LoadedMonth[]> {
  const today = clock.today();
  const subjects = inWorkspace(riskSubjects, workspaceId, which);
  const clients = await selectClients(db).where(subjects).orderBy(riskSubjects.nameKey, riskSubjects.rut);
  const holdings = await loadHoldings(db, subjects, period);
  const ticks = await loadTicks(db, subjects, period);
  const waiting = new Set(await undrafted(db, subjects, period));
  const drafts = await lastDrafts(db, subjects, period);
  const parameters = await loadParameters(db, workspaceId);

  return clients.map(({ subject, standing }) => {
    const { debit = null, credit = null, hasReturn = false } = holdings.get(subject.id) ?? {};
    const draft = drafts.get(subject.id) ?? undefined;
    const unfiledOn = standing.unfiled[period] ?? null;
    const month: ClientMonth = {
      period,
      hasSales: debit !== null,
      hasPurchases: credit !== null,
      hasReturn,
      unfiledOn,
      draft,
      postponed: postponement(draft, standing, period, today),
      ticks: ticks.get(subject.id) ?? {},
    };
    const progress = progressOf(month);
    const signs = { hasDebit: (debit ?? 0) > 0, owesVat: debit !== null && credit !== null && debit > credit };
    const due = f29Due(period, subject, signs, parameters);
    const client: ClosingClient = {
      riskSubjectId: subject.id,
      name: displayName(subject),
      rut: subject.rut,
      ownerId: subject.ownerId,
      f29: hasReturn ? 'filed' : isMissing(due, unfiledOn, today) ? 'missing' : 'unknown',
      dueOn: progress.toPay === 0 && !hasReturn && today > due.dueOn ? due.lastDay : due.dueOn,
      needsDraft: waiting.has(subject.id),
      ...progress,
      ...(waiting.has(subject.id) && { toPay: null }),
    };
    return { subject, month, client, belongs: due.required || hasReturn || ticks.has(subject.id) };
  });
}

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
