import { eq, inArray, lt, type SQL, sql } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import type { DashboardScope, ScopeQuery } from '../../../lib/contracts/dashboard.ts';
import { type CalendarDate, dayOfPeriod, periodOf } from '../../../lib/domain/calendar-date.ts';
import { SANTIAGO } from '../../../lib/domain/santiago-time.ts';
import * as clock from '../../infra/clock.ts';
import { type Db, inWorkspace } from '../../infra/database/database.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { pipelines, portfolioMarks } from '../../infra/database/schema/runs.ts';
import type { standings } from '../../infra/database/schema/standings.ts';
import type { SignedInUser } from '../../infra/http/api.ts';
import { ownerCondition } from '../clients/index.ts';
import { isReal, underWay } from '../evaluation/index.ts';

/** One workspace's real taxpayers, or its samples, as one request sees them. */
export interface PortfolioView {
  db: Db;
  workspaceId: string;
  today: CalendarDate;
  monthStart: SQL;
  scope: DashboardScope;
  /** Narrows a table to this view, in which no what-if is. */
  within(table: typeof riskSubjects | typeof standings | typeof pipelines, ...conditions: (SQL | undefined)[]): SQL;
  /** Computes once for each day and state of the taxpayers. `key` must hold whatever else the result depends on. */
  cached<Result>(key: string, compute: () => Promise<Result>): Promise<Result>;
  /** For what depends only on the runs of earlier months: they pile up, but change only when one ends or is deleted. */
  cachedHistory<Result>(key: string, compute: () => Promise<Result>): Promise<Result>;
}

const results = new LRUCache<string, { version: string; result: Promise<unknown> }>({ max: 2000 });

function remember<Result>(key: string, version: string, compute: () => Promise<Result>): Promise<Result> {
  const known = results.get(key);
  const entry = known?.version === version ? known : { version, result: compute() };
  results.set(key, entry);
  return (entry.result as Promise<Result>).catch((error) => {
    results.delete(key);
    throw error;
  });
}

export const countWhere = (condition: SQL): SQL<number> => sql`count(*) filter (where ${condition})::int`;

/**
 * The database changes a workspace's mark in every transaction that writes one of its taxpayers or standings, on whichever node.
 * The mark is read before anything that is cached under it, so a result is never older than its mark.
 */
export async function openPortfolio(db: Db, user: SignedInUser, asked: ScopeQuery): Promise<PortfolioView> {
  const { workspaceId } = user;
  const today = clock.today();
  const [marked] = await db.select().from(portfolioMarks).where(inWorkspace(portfolioMarks, workspaceId));
  const cached: PortfolioView['cached'] = (key, compute) =>
    marked ? remember(`${workspaceId} ${key}`, `${today} ${marked.mark}`, compute) : compute();

  const monthStart = sql`(${dayOfPeriod(periodOf(today), 1)}::timestamp at time zone ${SANTIAGO})`;
  const [{ realSubjects = 0, sampleSubjects = 0, newest, unended } = {}] = await cached('sizes', async () =>
    db
      .select({
        realSubjects: countWhere(eq(riskSubjects.sample, false)),
        sampleSubjects: countWhere(eq(riskSubjects.sample, true)),
        newest: sql`(select max(${riskSubjects.createdAt})::text from ${riskSubjects} where ${inWorkspace(riskSubjects, workspaceId)})`,
        unended: db.$count(
          pipelines,
          inWorkspace(pipelines, workspaceId, underWay, lt(pipelines.createdAt, monthStart)),
        ),
      })
      .from(riskSubjects)
      .where(inWorkspace(riskSubjects, workspaceId)),
  );
  // Runs go only with their taxpayer. A deletion lowers the counts, unless an addition hides it, which `newest` shows.
  const historyVersion = [today, realSubjects, sampleSubjects, newest, unended].join(' ');
  const sample = asked.sample ?? (realSubjects === 0 && sampleSubjects > 0);
  const byOwner = ownerCondition(asked.owner, user);
  const owned =
    byOwner &&
    db
      .select({ id: riskSubjects.id })
      .from(riskSubjects)
      .where(inWorkspace(riskSubjects, workspaceId, byOwner));
  const cachedHere: PortfolioView['cached'] = (key, compute) =>
    cached(`${sample} ${owned ? `${user.userId} ${asked.owner}` : 'all'} ${key}`, compute);
  return {
    db,
    workspaceId,
    today,
    monthStart,
    scope: { sample, realSubjects, sampleSubjects },
    within: (table, ...conditions) =>
      inWorkspace(
        table,
        workspaceId,
        eq(table.sample, sample),
        table === pipelines ? isReal : undefined,
        owned && inArray('riskSubjectId' in table ? table.riskSubjectId : table.id, owned),
        ...conditions,
      ),
    cached: cachedHere,
    // A change of owner changes whose history it is.
    cachedHistory: (key, compute) =>
      owned
        ? cachedHere(`history ${key}`, compute)
        : remember(`${workspaceId} ${sample} history ${key}`, historyVersion, compute),
  };
}
