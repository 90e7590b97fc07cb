import { and, desc, eq, gt, inArray, or, type SQL, sql } from 'drizzle-orm';
import type { News, NewsItem } from '../../../lib/contracts/dashboard.ts';
import { ago } from '../../infra/clock.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { pipelines } from '../../infra/database/schema/runs.ts';
import { standings } from '../../infra/database/schema/standings.ts';
import { ownStanding, viewCondition } from '../clients/index.ts';
import { credentialNews, runNews } from './news-items.ts';
import type { PortfolioView } from './portfolio-view.ts';

const HIGHLIGHT_MS = 30 * 86_400_000;

const newsworthy = sql`${pipelines.newsworthy}`;

/** A clave's rejection is dated by the first run after it was saved, which is the one that tried it. */
async function credentialEvents({ db, within }: PortfolioView, limit: number, subjects?: SQL): Promise<NewsItem[]> {
  const saved = sql`coalesce(${riskSubjects.credentialUpdatedAt}, ${riskSubjects.createdAt})`;
  const at = sql`coalesce(min(${pipelines.createdAt}), ${saved})`.mapWith(pipelines.createdAt);
  const rows = await db
    .select({ subject: riskSubjects, at })
    .from(riskSubjects)
    .leftJoin(pipelines, and(eq(pipelines.riskSubjectId, riskSubjects.id), gt(pipelines.createdAt, saved)))
    .where(within(riskSubjects, viewCondition('rejected-credentials'), subjects))
    .groupBy(riskSubjects.id)
    .orderBy(desc(at))
    .limit(limit);
  return rows.map(({ subject, at }) => credentialNews(subject, at));
}

/** Newest first. */
async function latestEvents(portfolio: PortfolioView, limit: number, subjects?: SQL, runs?: SQL): Promise<NewsItem[]> {
  const rows = await portfolio.db
    .select({ run: pipelines, subject: { name: riskSubjects.name, rut: riskSubjects.rut } })
    .from(pipelines)
    .innerJoin(riskSubjects, eq(riskSubjects.id, pipelines.riskSubjectId))
    .where(portfolio.within(pipelines, newsworthy, subjects, runs))
    .orderBy(desc(pipelines.finishedAt))
    .limit(limit);
  return [...rows.map(runNews), ...(await credentialEvents(portfolio, limit, subjects))]
    .sort((a, b) => b.at.localeCompare(a.at))
    .slice(0, limit);
}

/** Goes through the taxpayers by pesos, keeping each one's latest event that was not neutral, where that was bad. */
async function badNews(portfolio: PortfolioView, limit: number): Promise<NewsItem[]> {
  const { db, within } = portfolio;
  const { riskSubjectId: id, exposure, nameKey, rut } = standings;
  const recent = gt(pipelines.finishedAt, ago(HIGHLIGHT_MS));
  // The offset keeps the planner from reading every taxpayer's runs for the sake of a few.
  const hasEvents = sql`exists (select from ${pipelines} where ${and(eq(pipelines.riskSubjectId, id), newsworthy, recent)} offset 0)`;
  const found: NewsItem[] = [];
  for (let offset = 0, size = 2 * limit; found.length < limit; offset += size, size *= 2) {
    const page = await db
      .select({ id })
      .from(standings)
      .leftJoin(riskSubjects, ownStanding)
      .where(within(standings, or(viewCondition('rejected-credentials'), hasEvents)))
      .orderBy(sql`${exposure} desc nulls last`, nameKey, rut, id)
      .limit(size)
      .offset(offset);
    const ids = page.map((subject) => subject.id);
    const events = await latestEvents(portfolio, Number.MAX_SAFE_INTEGER, inArray(riskSubjects.id, ids), recent);
    const telling = events.filter(({ tone }) => tone !== 'neutral');
    const latest = new Map(telling.toReversed().map((event) => [event.riskSubjectId, event]));
    found.push(...ids.flatMap((own) => latest.get(own) ?? []).filter(({ tone }) => tone === 'bad'));
    if (page.length < size) break;
  }
  return found.slice(0, limit);
}

export const latestNews = async (portfolio: PortfolioView, limit: number): Promise<News> => ({
  scope: portfolio.scope,
  news: await portfolio.cached(`news ${limit}`, () => latestEvents(portfolio, limit)),
});

export const highlights = async (portfolio: PortfolioView, limit: number): Promise<News> => ({
  scope: portfolio.scope,
  news: await portfolio.cached(`highlights ${limit}`, () => badNews(portfolio, limit)),
});
