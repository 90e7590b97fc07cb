import { eq } from 'drizzle-orm';
import type { Db } from '../../../infra/database/database.ts';
import { queries } from '../../../infra/database/schema/records.ts';
import type { Routes } from '../../../infra/feature.ts';
import type { Actor } from '../../../infra/http/api.ts';
import { recordAudit } from '../../accounts/index.ts';
import { requireSubject } from '../../clients/index.ts';
import { listQueries, queryNotFound, requireQuery } from './history.ts';
import { ingest } from './ingest.ts';
import { lockLedger, settleLedger } from './ledger-store.ts';
import { withUpload } from './receive.ts';

/** Whatever the query had replaced becomes current again. */
function removeQuery(db: Db, actor: Actor, id: string): Promise<void> {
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

export const fileRoutes: Routes = (services) => {
  const { db } = services;

  return {
    uploadFile: (request) =>
      withUpload(request, ({ files, fields, memory }) => ingest(services, request.user, files, { ...fields, memory })),

    async listFiles({ user, query }) {
      const { items, total } = await listQueries(db, user.workspaceId, query);
      return { queriesHistory: items, total };
    },

    async listSubjectFiles({ user, query }) {
      const subject = await requireSubject(db, user.workspaceId, query.id);
      const { items, total } = await listQueries(db, user.workspaceId, { ...query, riskSubjectId: subject.id });
      return { queries: items, total };
    },

    async deleteFile({ user, params }) {
      await removeQuery(db, user, params.id);
      return { message: 'Archivo eliminado. Vuelve a evaluar para actualizar el resultado.' };
    },
  };
};
