import { and, eq } from 'drizzle-orm';
import type { SiiProposal } from '../../../../lib/contracts/session-sync.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import { now } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { siiProposals } from '../../../infra/database/schema/sources.ts';

/** Null where the SII was never asked. */
export async function loadProposal(db: Db, riskSubjectId: string, period: Period): Promise<SiiProposal | null> {
  const [row] = await db
    .select()
    .from(siiProposals)
    .where(and(eq(siiProposals.riskSubjectId, riskSubjectId), eq(siiProposals.period, period)));
  return row ? { proposed: row.proposed, codes: row.codes, at: row.fetchedAt.toISOString() } : null;
}

export async function keepProposal(db: Db, riskSubjectId: string, period: Period, proposal: Omit<SiiProposal, 'at'>) {
  const read = { ...proposal, fetchedAt: now() };
  await db
    .insert(siiProposals)
    .values({ riskSubjectId, period, ...read })
    .onConflictDoUpdate({ target: [siiProposals.riskSubjectId, siiProposals.period], set: read });
}
