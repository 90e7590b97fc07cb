import { and, eq, inArray, type SQL, sql } from 'drizzle-orm';
import type { ClosingBoard, ClosingClient, ClosingSelection } from '../../../lib/contracts/closing.ts';
import { type CalendarDate, formatDate, periodOf } from '../../../lib/domain/calendar-date.ts';
import { isClosed, isFiled } from '../../../lib/domain/closing-steps.ts';
import type { Period } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import * as clock from '../../infra/clock.ts';
import { type Db, inWorkspace, isUuid } from '../../infra/database/database.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { recordParts } from '../../infra/database/schema/records.ts';
import type { Standing } from '../../infra/database/schema/standings.ts';
import type { Services } from '../../infra/services.ts';
import { valueIn } from '../../tax/engine/form.ts';
import { f29 } from '../../tax/forms/f29/lines.ts';
import { f29Due, isActiveIn, isMissing, noPaymentDeadline } from '../../tax/index.ts';
import { listMembers } from '../accounts/index.ts';
import { displayName, loadParameters, type SubjectRow, selectClients, subjectNotFound } from '../clients/index.ts';
import { keepDrafted, lastDrafts, refreshDraft, undrafted } from '../evaluation/index.ts';
import { type ClientMonth, progressOf } from './step.ts';
import { loadTicks } from './ticks.ts';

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
  const vatOf = (name: string) => {
    // The client's own book stands in only for want of the SII's.
    const byKind = ['summary', 'register', 'own-book'].map(
      (each) => sql`sum(${vat}) filter (where ${book} = ${name} and ${kind} = ${each})`,
    );
    return sql<number | null>`coalesce(${sql.join(byKind, sql`, `)})::float8`;
  };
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

/** No figure of an outdated draft is shown. */
const NOT_YET_DRAFTED = { toPay: null, owed: null, stillToPay: null, difference: null, note: null, sentBack: null };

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
    const signs = {
      hasDebit: (debit ?? 0) > 0,
      owesVat: debit !== null && credit !== null && debit > credit,
      owesOther: standing.absences[period] === 'required',
    };
    const due = f29Due(period, subject, signs, parameters);
    const month: ClientMonth = {
      period,
      today,
      dueOn: due.dueOn,
      required: due.required,
      hasSales: debit !== null,
      hasPurchases: credit !== null,
      hasReturn,
      unfiledOn,
      draft,
      postponed: postponement(draft, standing, period, today),
      ticks: ticks.get(subject.id) ?? {},
    };
    const progress = progressOf(month);
    const { step, toPay, declared, paid } = progress;
    const paysNothing = toPay === 0 && !isFiled(step) && !(draft && valueIn(draft, f29.postponed));
    const dueOn = paysNothing && today > due.dueOn ? noPaymentDeadline(period) : due.dueOn;
    const pending = step === 'filed' ? declared === null || (paid ?? 0) < declared : !isClosed(step);
    const needsDraft = waiting.has(subject.id);
    const client: ClosingClient = {
      riskSubjectId: subject.id,
      name: displayName(subject),
      rut: subject.rut,
      ownerId: subject.ownerId,
      f29: hasReturn
        ? 'filed'
        : isMissing(due, unfiledOn, today)
          ? 'missing'
          : due.required
            ? 'unknown'
            : 'not-required',
      dueOn,
      late: pending && today > dueOn,
      needsDraft,
      record: draft?.record ?? null,
      ...progress,
      ...(needsDraft && NOT_YET_DRAFTED),
    };
    const belongs = due.required || isActiveIn(period, subject) || hasReturn || ticks.has(subject.id);
    return { subject, month, client, belongs };
  });
}

/** The real clients or the samples: those asked for where there are both. */
export async function portfolioShown(db: Db, workspaceId: string, wantsSample = false) {
  const kinds = await db
    .selectDistinct({ sample: riskSubjects.sample })
    .from(riskSubjects)
    .where(inWorkspace(riskSubjects, workspaceId));
  const hasBoth = kinds.length > 1;
  const sample = hasBoth ? wantsSample : (kinds[0]?.sample ?? false);
  return { sample, hasBoth };
}

export async function loadBoard(
  services: Services,
  workspaceId: string,
  period: Period,
  wantsSample = false,
): Promise<ClosingBoard> {
  const { db } = services;
  const { sample, hasBoth } = await portfolioShown(db, workspaceId, wantsSample);
  if (period <= periodOf(clock.today()))
    await keepDrafted(services, workspaceId, period, eq(riskSubjects.sample, sample));
  const months = await loadMonths(db, workspaceId, period, eq(riskSubjects.sample, sample));
  const clients = months.filter(({ belongs }) => belongs).map(({ client }) => client);
  return { period, today: clock.today(), sample, hasBoth, members: await listMembers(db, workspaceId), clients };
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
