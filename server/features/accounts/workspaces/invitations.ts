import { and, desc, eq, gt } from 'drizzle-orm';
import type { Role } from '../../../../lib/contracts/auth.ts';
import { DEAD_INVITATION } from '../../../../lib/domain/sign-in.ts';
import { now } from '../../../infra/clock.ts';
import { type Db, inWorkspace } from '../../../infra/database/database.ts';
import { invitations, users } from '../../../infra/database/schema/identity.ts';
import type { Routes } from '../../../infra/feature.ts';
import { notFound, Refusal } from '../../../infra/refusal.ts';
import { recordAudit } from '../audit.ts';
import { hashOf, randomToken } from '../auth/random-tokens.ts';
import { assertWithinQuota } from './quotas.ts';

const LIFE_MS = 7 * 86_400_000;
const AS_ROLE: Record<Role, string> = { admin: 'Como administrador', member: 'Como analista' };

const unexpired = () => gt(invitations.expiresAt, now());

const openedBy = (token: string) => and(eq(invitations.tokenHash, hashOf(token)), unexpired());

export async function findInvitation(db: Db, token: string): Promise<{ role: Role } | null> {
  const [found] = await db.select({ role: invitations.role }).from(invitations).where(openedBy(token));
  return found ?? null;
}

/** An invitation serves once. */
export async function redeemInvitation(tx: Db, token: string): Promise<{ workspaceId: string; role: Role }> {
  const [redeemed] = await tx
    .delete(invitations)
    .where(openedBy(token))
    .returning({ workspaceId: invitations.workspaceId, role: invitations.role });
  if (!redeemed) throw new Refusal(403, 'bad-invitation', DEAD_INVITATION);
  return redeemed;
}

export const invitationRoutes: Routes = ({ db, settings }) => ({
  async listInvitations({ user }) {
    const rows = await db
      .select({ id: invitations.tokenHash, role: invitations.role, expiresAt: invitations.expiresAt, by: users.name })
      .from(invitations)
      .innerJoin(users, eq(users.id, invitations.invitedBy))
      .where(inWorkspace(invitations, user.workspaceId, unexpired()))
      .orderBy(desc(invitations.expiresAt));
    return { invitations: rows.map((row) => ({ ...row, expiresAt: row.expiresAt.toISOString() })) };
  },

  invite: ({ user, body: { role } }) =>
    db.transaction(async (tx) => {
      await assertWithinQuota(tx, settings, user.workspaceId, 'members');
      const token = randomToken();
      const id = hashOf(token);
      const expiresAt = new Date(now().getTime() + LIFE_MS);
      await tx
        .insert(invitations)
        .values({ tokenHash: id, workspaceId: user.workspaceId, invitedBy: user.userId, role, expiresAt });
      await recordAudit(tx, user, 'member-invited', AS_ROLE[role]);
      return { id, role, token, path: `/login?invitation=${token}`, expiresAt: expiresAt.toISOString() };
    }),

  revokeInvitation: ({ user, params }) =>
    db.transaction(async (tx) => {
      const [revoked] = /^[\da-f]+$/.test(params.id)
        ? await tx
            .delete(invitations)
            .where(inWorkspace(invitations, user.workspaceId, eq(invitations.tokenHash, params.id)))
            .returning({ role: invitations.role })
        : [];
      if (!revoked)
        throw notFound(
          'Esa invitación ya se usó o ya estaba anulada. Si alguien entró con ella, aparece en Integrantes, donde puedes quitarle el acceso.',
        );
      await recordAudit(tx, user, 'invitation-revoked', AS_ROLE[revoked.role]);
      return { message: 'Invitación anulada.' };
    }),
});
