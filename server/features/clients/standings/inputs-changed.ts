import { and, eq, inArray, isNotNull, type SQL, sql } from 'drizzle-orm';
import type { ChangedInput } from '../../../../lib/domain/outdated.ts';
import type { Db } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { standings } from '../../../infra/database/schema/standings.ts';
import { enqueue } from '../../../infra/queue.ts';
import { lockSubjects } from './read.ts';

export const REFRESH_JOB = 'refresh';

export interface RefreshTicket {
  workspaceId: string;
  /** Absent for the whole workspace. The ticket is void once the client's inputs change again, which sends another. */
  client?: { id: string; revision: number };
}

/** `which` is a client's id, or a condition on `standings`. */
type Which = string | SQL;

const { riskSubjectId, workspaceId, inputsRevision, changedInputs, latestPipelineId } = standings;

const conditionOf = (which: Which): SQL => (typeof which === 'string' ? eq(riskSubjectId, which) : which);

/** A client who was never evaluated is left alone. */
export async function queueRefresh(tx: Db, which: Which, lullSeconds = 0): Promise<void> {
  const client = { id: riskSubjectId, revision: inputsRevision };
  const tickets = await tx
    .selectDistinct({ workspaceId, ...(typeof which === 'string' && { client }) })
    .from(standings)
    .where(and(conditionOf(which), isNotNull(latestPipelineId)));
  await enqueue(tx, { name: REFRESH_JOB }, tickets, { delaySeconds: lullSeconds });
}

/**
 * The one call that keeps results fresh: make it in the transaction that changes what clients are assessed from.
 * It outdates their assessments and drafts, and queues both.
 */
export async function inputsChanged(tx: Db, which: Which, input: ChangedInput, lullSeconds = 0): Promise<void> {
  const chosen = conditionOf(which);
  await lockSubjects(tx, inArray(riskSubjects.id, tx.select({ id: riskSubjectId }).from(standings).where(chosen)));
  const next = sql`${inputsRevision} + 1`;
  await tx
    .update(standings)
    .set({ inputsRevision: next, changedInputs: sql`${changedInputs} || jsonb_build_object(${input}::text, ${next})` })
    .where(chosen);
  await queueRefresh(tx, which, lullSeconds);
}
