import { desc, gte, or, type SQL, sql } from 'drizzle-orm';
import type { WorkItem, WorkList } from '../../../lib/contracts/dashboard.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { standings } from '../../infra/database/schema/standings.ts';
import { assessmentSummaryOf, displayName, ownStanding, viewCondition } from '../clients/index.ts';
import type { PortfolioView } from './portfolio-view.ts';
import { workReasons } from './work-reasons.ts';

const anyOf = (conditions: (SQL | undefined)[]) => sql<boolean>`coalesce(${or(...conditions)}, false)`;

/** Whoever owes less than this many others cannot be among the first, unless urgent. An index finds that amount. */
async function owingAmongTheMost({ db, within }: PortfolioView, limit: number): Promise<SQL | undefined> {
  const { exposure } = standings;
  const [last] = await db
    .select({ exposure })
    .from(standings)
    .where(within(standings, viewCondition('with-exposure')))
    .orderBy(sql`${exposure} desc nulls last`)
    .offset(limit - 1)
    .limit(1);
  return last?.exposure ? gte(exposure, last.exposure) : undefined;
}

async function firstInLine(portfolio: PortfolioView, limit: number): Promise<Omit<WorkList, 'scope'>> {
  const { db, today, within } = portfolio;
  const reasons = workReasons(today);
  const needsWork = anyOf(reasons.map(({ when }) => when));
  const urgent = anyOf(reasons.map(({ urgentWhen }) => urgentWhen));
  const order = [
    desc(urgent),
    desc(sql`coalesce(${standings.exposure}, 0)`),
    desc(anyOf(reasons.map(({ when, blocks }) => (blocks ? when : undefined)))),
    desc(sql`coalesce(${standings.contingentExposure}, 0)`),
    desc(standings.findingCount),
    standings.nameKey,
  ];
  const owingMost = await owingAmongTheMost(portfolio, limit);
  // Ranked by id alone: sorting whole rows takes several times as long.
  const ranked = db
    .select({ id: standings.riskSubjectId })
    .from(standings)
    .leftJoin(riskSubjects, ownStanding)
    .where(within(standings, owingMost ? or(urgent, owingMost) : needsWork))
    .orderBy(...order)
    .limit(limit);
  const facts = reasons.map(({ when = sql`true`, detail = sql`null` }) => sql`jsonb_build_array(${when}, ${detail})`);
  const rows = await db
    .select({
      subject: riskSubjects,
      standing: standings,
      urgent,
      facts: sql<[holds: boolean | null, detail: unknown][]>`jsonb_build_array(${sql.join(facts, sql`, `)})`,
    })
    .from(standings)
    .innerJoin(riskSubjects, ownStanding)
    .where(sql`${standings.riskSubjectId} = any(array${ranked})`)
    .orderBy(...order);
  const [counted] = await db
    .select({ total: sql<number>`count(*)::int` })
    .from(standings)
    .leftJoin(riskSubjects, ownStanding)
    .where(within(standings, needsWork));
  const items = rows.map(
    ({ subject, standing, urgent, facts }): WorkItem => ({
      riskSubjectId: subject.id,
      name: displayName(subject),
      rut: subject.rut,
      sample: subject.sample,
      assessment: assessmentSummaryOf(standing, today),
      urgent,
      reasons: reasons.flatMap((reason, index) => {
        const [holds, detail] = facts[index] ?? [];
        const text = holds && reason.text({ subject, standing }, detail);
        return text ? [{ kind: reason.kind, text }] : [];
      }),
    }),
  );
  return { items, total: counted?.total ?? 0 };
}

export const workList = async (portfolio: PortfolioView, limit: number): Promise<WorkList> => ({
  scope: portfolio.scope,
  ...(await portfolio.cached(`work ${limit}`, () => firstInLine(portfolio, limit))),
});
