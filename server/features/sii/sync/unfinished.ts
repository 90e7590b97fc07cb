import { and, asc, eq, exists, lte, type SQL, sql } from 'drizzle-orm';
import type { SourceReport } from '../../../../lib/contracts/assessment.ts';
import { UNREAD_SOURCE } from '../../../../lib/contracts/known-exposure.ts';
import { type CalendarDate, periodOf } from '../../../../lib/domain/calendar-date.ts';
import { addMonths, formatPeriodRuns } from '../../../../lib/domain/period.ts';
import { formatCount } from '../../../../lib/domain/pesos.ts';
import { formatInstant } from '../../../../lib/domain/santiago-time.ts';
import { now, today } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { siiSlots, siiSyncs } from '../../../infra/database/schema/sources.ts';
import type { SubjectRow } from '../../clients/index.ts';
import { listHoldings } from '../../records/index.ts';
import { report } from '../access/context.ts';
import { periodsToCover } from './plan.ts';
import { RECENT_MONTHS } from './slot-rules.ts';

const MAIN_BOOKS = ['sales', 'purchases'];

/** On `riskSubjects`: some sync has got as far back as the oldest of the latest months. */
const pastLatestMonths = (db: Db): SQL =>
  exists(
    db
      .select()
      .from(siiSlots)
      .where(
        and(
          eq(siiSlots.riskSubjectId, riskSubjects.id),
          lte(siiSlots.period, addMonths(periodOf(today()), -RECENT_MONTHS)),
        ),
      ),
  );

export const hasLatestMonths = async (db: Db, subjectId: string): Promise<boolean> =>
  (await db.$count(riskSubjects, and(eq(riskSubjects.id, subjectId), pastLatestMonths(db)))) > 0;

/** From when the server goes on with this sync by itself; with null, it does not. */
export async function resumeFrom(db: Db, riskSubjectId: string, resumesAt: Date | null): Promise<void> {
  if (resumesAt)
    await db
      .insert(siiSyncs)
      .values({ riskSubjectId, startedAt: now(), resumesAt })
      .onConflictDoUpdate({ target: siiSyncs.riskSubjectId, set: { resumesAt } });
  else await db.update(siiSyncs).set({ resumesAt }).where(eq(siiSyncs.riskSubjectId, riskSubjectId));
}

/** Those that lack their latest months go first. */
export const syncsToResume = (db: Db, among: SQL | undefined, limit: number) =>
  db
    .select({ id: riskSubjects.id, workspaceId: riskSubjects.workspaceId })
    .from(siiSyncs)
    .innerJoin(riskSubjects, eq(riskSubjects.id, siiSyncs.riskSubjectId))
    .where(and(lte(siiSyncs.resumesAt, now()), among))
    .orderBy(asc(sql`${pastLatestMonths(db)}`), siiSyncs.resumesAt)
    .limit(limit);

export function describeResumption(resumesAt: Date | null): string {
  if (!resumesAt) return 'La lectura sigue donde quedó cuando vuelvas a evaluar con su clave, o a sincronizar.';
  return resumesAt > now()
    ? `La lectura se retoma sola desde el ${formatInstant(resumesAt)}.`
    : 'La lectura se retoma sola, en su turno, cuando toda la cartera tenga sus últimos meses.';
}

/** The months that an unfinished sync never read, and no file has brought: a result says nothing of them. */
export async function reportUnread(
  db: Db,
  subject: SubjectRow,
  asOf: CalendarDate,
  failures: readonly SourceReport[],
): Promise<SourceReport[]> {
  const [sync] = await db.select().from(siiSyncs).where(eq(siiSyncs.riskSubjectId, subject.id));
  if (!sync && failures.length === 0) return [];
  const read = await db.select().from(siiSlots).where(eq(siiSlots.riskSubjectId, subject.id));
  if (read.length === 0) return [];
  const known = new Set([
    ...read.map(({ slot, period }) => `${slot} ${period}`),
    ...(await listHoldings(db, subject.id)).map(({ book, period }) => `${book} ${period}`),
  ]);
  const ended = periodsToCover(subject.startOfActivities, asOf, today()).filter((period) => period < periodOf(today()));
  const unread = ended.filter((period) => MAIN_BOOKS.some((book) => !known.has(`${book} ${period}`)));
  // Without the latest alone, its records are merely behind. A sync that gave up on the register ends, short of the oldest.
  const isBehind = unread.length < ended.length && unread.every((period, index) => period === ended[index]);
  if (unread.length === 0 || isBehind || (!sync && unread.at(-1) !== ended.at(-1))) return [];
  const share = `${formatCount(unread.length, 'mes', 'meses')} de ${ended.length}`;
  const message = `Sin leer en el SII: ${share} (${formatPeriodRuns(unread)}). ${describeResumption(sync?.resumesAt ?? null)} Las cifras no dicen nada de esos meses.`;
  return [report(UNREAD_SOURCE, 'failed', message)];
}
