import { and, desc, eq, gt, inArray, or, type SQL, sql } from 'drizzle-orm';
import type { News, NewsItem } from '../../../lib/contracts/dashboard.ts';
import { LEVEL_LABELS, RISK_LEVELS, type RiskLevel } from '../../../lib/domain/risk-level.ts';
import { ago } from '../../infra/clock.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import { pipelines, type RunChange } from '../../infra/database/schema/runs.ts';
import { standings } from '../../infra/database/schema/standings.ts';
import { displayName, ownStanding, type SubjectRow, viewCondition } from '../clients/index.ts';
import { describeChange, type Run, type SubjectLabel, wordResult } from '../evaluation/index.ts';
import type { PortfolioView } from './portfolio-view.ts';

type Headline = Pick<NewsItem, 'kind' | 'tone' | 'title'>;

const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function levelHeadline(from: RiskLevel, to: RiskLevel): Headline {
  const worse = RISK_LEVELS.indexOf(to) > RISK_LEVELS.indexOf(from);
  const tone = from === 'unknown' ? 'neutral' : worse ? 'bad' : 'good';
  return { kind: 'level-changed', tone, title: `Su nivel pasó de «${LEVEL_LABELS[from]}» a «${LEVEL_LABELS[to]}»` };
}

function headlineOf(run: Run, change: RunChange, level: RiskLevel): Headline {
  const { previous } = change;
  if (!previous)
    return { kind: 'first-assessment', tone: change.new > 0 ? 'bad' : 'neutral', title: 'Primera evaluación' };
  const title = capitalized(describeChange(change, level).join(', '));
  if (change.new > 0) return { kind: 'new-findings', tone: 'bad', title };
  if (level === 'unknown' && previous.level !== level) return levelHeadline(previous.level, level);
  if (change.changed === 0 && change.resolved > 0) {
    // Findings that vanish with their data are not good news.
    const lostData = (run.periodsReconciled ?? 0) < previous.periodsReconciled;
    return { kind: 'resolved-findings', tone: lostData ? 'neutral' : 'good', title };
  }
  if (change.changed > 0 || change.taxChanged || change.explained || change.prescribed || change.reopened) {
    const grew = (run.exposure ?? 0) > (previous.exposure ?? 0);
    return { kind: 'changed-findings', tone: grew ? 'bad' : 'neutral', title };
  }
  if (previous.level !== level) return levelHeadline(previous.level, level);
  if (change.newSignals > 0) return { kind: 'new-findings', tone: 'neutral', title };
  return { kind: 'source-failed', tone: 'bad', title: 'Una fuente dejó de responder' };
}

function runNews({ run, subject }: { run: Run; subject: SubjectLabel }): NewsItem {
  const headline: Headline =
    run.change && run.level
      ? headlineOf(run, run.change, run.level)
      : { kind: 'run-failed', tone: 'bad', title: 'La evaluación falló' };
  return {
    ...headline,
    id: run.id,
    at: (run.finishedAt ?? run.createdAt).toISOString(),
    riskSubjectId: run.riskSubjectId,
    riskSubjectName: displayName(subject),
    sample: run.sample,
    pipelineId: run.id,
    message: run.errorDetails ?? wordResult(run).message,
  };
}

const credentialNews = (subject: SubjectRow, at: Date): NewsItem => ({
  id: `credentials-${subject.id}`,
  kind: 'credentials-rejected',
  tone: 'bad',
  at: at.toISOString(),
  riskSubjectId: subject.id,
  riskSubjectName: displayName(subject),
  sample: subject.sample,
  pipelineId: null,
  title: subject.credentialState === 'rejected' ? 'Clave tributaria rechazada' : 'Clave tributaria por reingresar',
  message: subject.credentialMessage ?? 'Ingresa su clave de nuevo para volver a leer sus registros del SII.',
});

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
