import { and, eq, type SQL } from 'drizzle-orm';
import type { Accuracy } from '../../../../lib/contracts/accuracy.ts';
import { today } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { siiProposals } from '../../../infra/database/schema/sources.ts';
import { RULES_VERSION, sumAccuracy } from '../../../tax/index.ts';
import { loadEngineInput } from '../assessments/assess-subject.ts';
import type { AccuracyInput, countsOf } from './tasks.ts';

type Counts = ReturnType<typeof countsOf>;

/** Drafts some clients' filed months again, one client at a time. Samples are invented, and prove nothing. */
export async function measureAccuracy(
  db: Db,
  clients: SQL | undefined,
  count: (input: AccuracyInput) => Counts | Promise<Counts>,
): Promise<Accuracy> {
  const counts: Counts[] = [];
  for (const subject of await db
    .select()
    .from(riskSubjects)
    .where(and(clients, eq(riskSubjects.sample, false)))) {
    const proposed = await db
      .select()
      .from(siiProposals)
      .where(and(eq(siiProposals.riskSubjectId, subject.id), eq(siiProposals.proposed, true)));
    const proposals = new Map(proposed.map(({ period, codes }) => [period, codes]));
    counts.push(await count({ ...(await loadEngineInput(db, subject, today())), proposals }));
  }
  return { rulesVersion: RULES_VERSION, ...sumAccuracy(counts) };
}
