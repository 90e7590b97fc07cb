import { desc, eq, gte, or, type SQL, sql } from 'drizzle-orm';
import type { WorkItem, WorkList } from '../../../lib/contracts/dashboard.ts';
import { type CalendarDate, daysBetween, formatDate } from '../../../lib/domain/calendar-date.ts';
import { formatPeriod, type Period } from '../../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../../lib/domain/pesos.ts';
import { PipelineStatus } from '../../../lib/domain/pipeline-status.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { f29Deadline } from '../../tax/engine/index.ts';
import { loadParameters } from '../parameters/index.ts';
import { displayName, periodFallingDue, type SubjectRow, viewCondition } from '../risk-subjects/index.ts';
import type { PortfolioView } from './portfolio-view.ts';

const URGENT_DAYS = 5;

/** The F29 now falling due, with its deadline for taxpayers with and without day 20. */
interface DueReturn {
  period: Period;
  general: CalendarDate;
  withoutDay20: CalendarDate;
}

const CREDENTIAL_TROUBLES: Partial<Record<SubjectRow['credentialState'], string>> = {
  rejected: 'El SII rechazó su clave tributaria',
  unreadable: 'Hay que ingresar de nuevo su clave tributaria',
};

function pendingReturnText(row: SubjectRow, due: DueReturn, today: CalendarDate): string {
  const date = row.day20 === false ? due.withoutDay20 : due.general;
  const when = date === today ? 'vence hoy' : `${date < today ? 'venció' : 'vence'} el ${formatDate(date)}`;
  return `F29 de ${formatPeriod(due.period)} pendiente: ${when}`;
}

function reasonsOf(row: SubjectRow, pendingReturn: string | false): WorkItem['reasons'] {
  const { exposure, contingentExposure, newFindingCount, findingCount, level, assessment } = row;
  const unquantified = findingCount > newFindingCount && !exposure && !contingentExposure;
  const candidates: [kind: WorkItem['reasons'][number]['kind'], text: string | false | 0 | null | undefined][] = [
    ['f29-pending', pendingReturn],
    ['exposure', exposure && `${formatPesos(exposure)} de exposición determinada`],
    ['rejected-credentials', CREDENTIAL_TROUBLES[row.credentialState]],
    ['failed', row.status === PipelineStatus.Error && 'Su última evaluación falló'],
    ['new-findings', newFindingCount && formatCount(newFindingCount, 'hallazgo nuevo', 'hallazgos nuevos')],
    ['contingent', contingentExposure && `${formatPesos(contingentExposure)} de exposición contingente`],
    ['findings', unquantified && formatCount(findingCount, 'hallazgo por revisar', 'hallazgos por revisar')],
    ['not-assessed', !assessment && 'Aún no tiene una evaluación'],
    ['no-data', assessment && level === 'unknown' && 'Faltan datos para determinar su riesgo'],
  ];
  return candidates.flatMap(([kind, text]) => (text ? [{ kind, text }] : []));
}

function urgentCondition(due: DueReturn, today: CalendarDate): SQL<boolean> {
  const isNear = (date: CalendarDate) => daysBetween(today, date) <= URGENT_DAYS;
  const near = isNear(due.general)
    ? sql`true`
    : isNear(due.withoutDay20)
      ? sql`${riskSubjects.day20} is false`
      : sql`false`;
  return sql`coalesce(${near} and ${viewCondition('f29-pending', due.period)}, false)`;
}

/** Whoever owes less than this many others cannot be among the first, unless urgent. An index finds that amount. */
async function owingAmongTheMost({ db, within }: PortfolioView, limit: number): Promise<SQL | undefined> {
  const { exposure } = riskSubjects;
  const [last] = await db
    .select({ exposure })
    .from(riskSubjects)
    .where(within(riskSubjects, viewCondition('with-exposure')))
    .orderBy(sql`${exposure} desc nulls last`)
    .offset(limit - 1)
    .limit(1);
  return last?.exposure ? gte(exposure, last.exposure) : undefined;
}

async function firstInLine(portfolio: PortfolioView, urgent: SQL<boolean>, limit: number) {
  const { db, within } = portfolio;
  const blocked = or(viewCondition('rejected-credentials'), viewCondition('failed'));
  const needsWork = or(
    ...(['with-findings', 'with-exposure', 'with-contingent', 'not-assessed'] as const).map((view) =>
      viewCondition(view),
    ),
    blocked,
    urgent,
  );
  const order = [
    desc(urgent),
    desc(sql`coalesce(${riskSubjects.exposure}, 0)`),
    desc(sql`coalesce(${blocked}, false)`),
    desc(sql`coalesce(${riskSubjects.contingentExposure}, 0)`),
    desc(riskSubjects.findingCount),
    riskSubjects.nameKey,
  ];
  const owingMost = await owingAmongTheMost(portfolio, limit);
  // Ranked by id alone: sorting whole rows takes several times as long.
  const ranked = db
    .select({ id: sql`${riskSubjects.id}`.as('ranked_id'), urgent: urgent.as('urgent') })
    .from(riskSubjects)
    .where(within(riskSubjects, owingMost ? or(urgent, owingMost) : needsWork))
    .orderBy(...order)
    .limit(limit)
    .as('ranked');
  return db
    .select({
      row: riskSubjects,
      urgent: ranked.urgent,
      total: db.$count(riskSubjects, within(riskSubjects, needsWork)),
    })
    .from(ranked)
    .innerJoin(riskSubjects, eq(riskSubjects.id, ranked.id))
    .orderBy(...order);
}

export async function workList(portfolio: PortfolioView, limit: number): Promise<WorkList> {
  const { db, workspaceId, today, scope, cached } = portfolio;
  const parameters = await loadParameters(db, workspaceId);
  const period = periodFallingDue(today);
  const due = {
    period,
    general: f29Deadline(period, true, parameters),
    withoutDay20: f29Deadline(period, false, parameters),
  };
  const rows = await cached(`work ${limit} ${due.general} ${due.withoutDay20}`, () =>
    firstInLine(portfolio, urgentCondition(due, today), limit),
  );
  const items = rows.map(({ row, urgent }) => ({
    riskSubjectId: row.id,
    name: displayName(row),
    rut: row.rut,
    sample: row.sample,
    assessment: row.assessment,
    urgent,
    reasons: reasonsOf(row, urgent && pendingReturnText(row, due, today)),
  }));
  return { scope, items, total: rows[0]?.total ?? 0 };
}
