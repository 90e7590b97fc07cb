import { desc, eq, sql } from 'drizzle-orm';
import { santiagoDate } from '../../../../lib/domain/santiago-time.ts';
import type { Situation } from '../../../../lib/sii/situation.ts';
import { now } from '../../../infra/clock.ts';
import { type Db, inWorkspace } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { siiSituations } from '../../../infra/database/schema/sources.ts';
import type { SupplierFacts } from '../../../tax/records/taxpayer-records.ts';

export interface CachedSituation {
  situation: Situation | null;
  fetchedAt: Date;
}

/** The latest look-up of each RUT by any of the workspace's taxpayers, by RUT body. */
export async function cachedSituations(
  db: Db,
  workspaceId: string,
  bodies: readonly number[],
): Promise<Map<number, CachedSituation>> {
  const { rutBody, situation, fetchedAt } = siiSituations;
  const rows = await db
    .selectDistinctOn([rutBody], { rutBody, situation, fetchedAt })
    .from(siiSituations)
    .innerJoin(riskSubjects, eq(riskSubjects.id, siiSituations.riskSubjectId))
    .where(inWorkspace(riskSubjects, workspaceId, sql`${rutBody} = any(${`{${bodies}}`}::bigint[])`))
    .orderBy(rutBody, desc(fetchedAt));
  return new Map(rows.map((row) => [row.rutBody, row]));
}

export async function cacheSituation(db: Db, riskSubjectId: string, rutBody: number, situation: Situation | null) {
  const cached: CachedSituation = { situation, fetchedAt: now() };
  await db
    .insert(siiSituations)
    .values({ riskSubjectId, rutBody, ...cached })
    .onConflictDoUpdate({ target: [siiSituations.riskSubjectId, siiSituations.rutBody], set: cached });
  return cached;
}

/** What the cached look-ups say of these suppliers, by RUT body. */
export async function publicSupplierFacts(
  db: Db,
  workspaceId: string,
  bodies: readonly number[],
): Promise<Map<number, SupplierFacts>> {
  const facts = new Map<number, SupplierFacts>();
  for (const [body, { situation, fetchedAt }] of await cachedSituations(db, workspaceId, bodies)) {
    if (!situation) continue;
    facts.set(body, {
      source: 'situación tributaria en el SII',
      asOf: santiagoDate(fetchedAt),
      startOfActivities: situation.startOfActivities,
      endOfActivities: situation.endOfActivities,
      activityCodes: situation.activities.length > 0 ? situation.activities.map(({ code }) => code) : null,
      graveAlerts: situation.graveAlerts,
    });
  }
  return facts;
}
