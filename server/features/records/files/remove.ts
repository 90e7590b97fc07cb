import { eq } from 'drizzle-orm';
import type { Db } from '../../../infra/database/database.ts';
import { queries } from '../../../infra/database/schema/records.ts';
import type { Actor } from '../../../infra/http/api.ts';
import { recordAudit } from '../../accounts/index.ts';
import { queryNotFound, requireQuery } from './history.ts';
import { lockLedger, settleLedger } from './ledger-store.ts';

/** Whatever the query had replaced becomes current again. */
export function removeQuery(db: Db, actor: Actor, id: string): Promise<void> {
  return db.transaction(async (tx) => {
    const { queryId, riskSubjectId, riskSubjectName, fileName } = await requireQuery(tx, actor.workspaceId, id);
    const { ledger } = await lockLedger(tx, riskSubjectId);
    const rest = ledger.filter((query) => query.id !== queryId);
    if (rest.length === ledger.length) throw queryNotFound();
    await tx.delete(queries).where(eq(queries.id, queryId));
    await settleLedger(tx, riskSubjectId, rest);
    await recordAudit(tx, actor, 'deletion', `Archivo «${fileName}» de ${riskSubjectName}`);
  });
}
