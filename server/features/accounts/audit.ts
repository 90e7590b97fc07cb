import { desc } from 'drizzle-orm';
import { AUDIT_LABELS, type AuditAction } from '../../../lib/contracts/workspace.ts';
import { type Db, inWorkspace } from '../../infra/database/database.ts';
import { auditEvents } from '../../infra/database/schema/identity.ts';
import type { Routes } from '../../infra/feature.ts';
import type { Actor } from '../../infra/http/api.ts';

/** `detail` is Spanish, for an admin: names and RUTs, never a secret or an amount. */
export async function recordAudit(db: Db, actor: Actor, action: AuditAction, detail = ''): Promise<void> {
  await db.insert(auditEvents).values({ workspaceId: actor.workspaceId, actor: actor.name, action, detail });
}

export const auditRoutes: Routes = ({ db }) => ({
  async listAudit({ user, query: { page, limit } }) {
    const ours = inWorkspace(auditEvents, user.workspaceId);
    const rows = await db
      .select()
      .from(auditEvents)
      .where(ours)
      .orderBy(desc(auditEvents.sequence))
      .limit(limit)
      .offset((page - 1) * limit);
    const data = rows.map((row) => ({ ...row, at: row.createdAt.toISOString(), label: AUDIT_LABELS[row.action] }));
    return { data, total: await db.$count(auditEvents, ours), page, limit };
  },
});
