import { and, arrayContained, arrayOverlaps, sql } from 'drizzle-orm';
import type { Db } from '../../../infra/database/database.ts';
import { notifications } from '../../../infra/database/schema/runs.ts';

const WITHDRAWN = 'Después se eliminó a alguno de estos contribuyentes. Mira cómo quedó el resto en Resumen.';

/** Call it in the transaction that deletes them. A summary that also covers others stays, without its names and pesos. */
export async function withdrawSummariesOf(tx: Db, removed: string[]): Promise<void> {
  if (removed.length === 0) return;
  const { subjectIds } = notifications;
  const countsAny = arrayOverlaps(subjectIds, removed);
  await tx.delete(notifications).where(and(countsAny, arrayContained(subjectIds, removed)));
  await tx
    .update(notifications)
    .set({
      message: WITHDRAWN,
      messageWithoutAmounts: WITHDRAWN,
      subjectIds: sql`array(select unnest(${subjectIds}) except select unnest(${`{${removed}}`}::uuid[]))`,
    })
    .where(countsAny);
}
