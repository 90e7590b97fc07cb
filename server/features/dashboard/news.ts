import { and, desc, eq, gt, type SQL, sql } from 'drizzle-orm';
import type { News, NewsItem } from '../../../lib/contracts/dashboard.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { pipelines } from '../../infra/database/schema/runs.ts';
import { viewCondition } from '../risk-subjects/index.ts';
import { credentialNews, runNews } from './news-items.ts';
import type { PortfolioView } from './portfolio-view.ts';

const HIGHLIGHT_MS = 30 * 86_400_000;

/** Highlights are picked from this many of the latest events. */
const HIGHLIGHT_CANDIDATES = 1000;

/** With what its taxpayer could be charged today. */
interface WeighedItem {
  item: NewsItem;
  exposure: number | null;
}

/** A clave's rejection is dated by the first run after it was saved, which is the one that tried it. */
async function credentialEvents({ db, within }: PortfolioView, limit: number): Promise<WeighedItem[]> {
  const saved = sql`coalesce(${riskSubjects.credentialUpdatedAt}, ${riskSubjects.createdAt})`;
  const at = sql`coalesce(min(${pipelines.createdAt}), ${saved})`.mapWith(pipelines.createdAt);
  const rows = await db
    .select({ subject: riskSubjects, at })
    .from(riskSubjects)
    .leftJoin(pipelines, and(eq(pipelines.riskSubjectId, riskSubjects.id), gt(pipelines.createdAt, saved)))
    .where(within(riskSubjects, viewCondition('rejected-credentials')))
    .groupBy(riskSubjects.id)
    .orderBy(desc(at))
    .limit(limit);
  return rows.map(({ subject, at }) => ({ item: credentialNews(subject, at), exposure: subject.exposure }));
}

/** Newest first. */
async function latestEvents(portfolio: PortfolioView, limit: number, runsWhere?: SQL): Promise<WeighedItem[]> {
  const { name, rut, exposure } = riskSubjects;
  const runs = await portfolio.db
    .select({ run: pipelines, subject: { name, rut, exposure } })
    .from(pipelines)
    .innerJoin(riskSubjects, eq(riskSubjects.id, pipelines.riskSubjectId))
    .where(portfolio.within(pipelines, sql`${pipelines.newsworthy}`, runsWhere))
    .orderBy(desc(pipelines.finishedAt))
    .limit(limit);
  const runEvents = runs.map((row) => ({ item: runNews(row), exposure: row.subject.exposure }));
  return [...runEvents, ...(await credentialEvents(portfolio, limit))]
    .sort((a, b) => b.item.at.localeCompare(a.item.at))
    .slice(0, limit);
}

/** Each taxpayer's latest event that was not neutral, where that was bad news. */
async function highlightedEvents(portfolio: PortfolioView): Promise<WeighedItem[]> {
  const since = new Date(Date.now() - HIGHLIGHT_MS);
  const events = await latestEvents(portfolio, HIGHLIGHT_CANDIDATES, gt(pipelines.finishedAt, since));
  const latest = new Map<string, WeighedItem>();
  for (const event of events) {
    const { riskSubjectId, tone } = event.item;
    if (tone !== 'neutral' && !latest.has(riskSubjectId)) latest.set(riskSubjectId, event);
  }
  return [...latest.values()]
    .filter(({ item }) => item.tone === 'bad')
    .sort((a, b) => (b.exposure ?? 0) - (a.exposure ?? 0));
}

const asNews = ({ scope }: PortfolioView, events: WeighedItem[]): News => ({
  scope,
  news: events.map(({ item }) => item),
});

export const latestNews = async (portfolio: PortfolioView, limit: number): Promise<News> =>
  asNews(portfolio, await portfolio.cached(`news ${limit}`, () => latestEvents(portfolio, limit)));

export const highlights = async (portfolio: PortfolioView, limit: number): Promise<News> =>
  asNews(portfolio, (await portfolio.cached('highlights', () => highlightedEvents(portfolio))).slice(0, limit));
