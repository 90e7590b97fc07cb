import { eq } from 'drizzle-orm';
import { type Db, hasId, inWorkspace, lockInTransaction } from '../../../infra/database/database.ts';
import { invitations, sessions, users } from '../../../infra/database/schema/identity.ts';
import type { Routes } from '../../../infra/feature.ts';
import type { SignedInUser } from '../../../infra/http/api.ts';
import { notFound, Refusal } from '../../../infra/refusal.ts';
import { recordAudit } from '../audit.ts';
import { createResetLink } from '../auth/password-resets.ts';
import { hasSecondFactor, resetSecondFactor } from '../auth/second-factor.ts';
import { deleteSessions, type User } from '../auth/sessions.ts';

const named = { id: users.id, name: users.name, email: users.email };

export const listMembers = (db: Db, workspaceId: string) =>
  db.select(named).from(users).where(inWorkspace(users, workspaceId)).orderBy(users.createdAt);

/** Holds off the member's removal until the transaction ends. */
export async function requireMember(tx: Db, workspaceId: string, id: string) {
  const [member] = await tx
    .select(named)
    .from(users)
    .where(inWorkspace(users, workspaceId, hasId(users.id, id)))
    .for('key share');
  if (!member) throw notFound('Esa persona ya no es parte del equipo.');
  return member;
}

/** An admin does none of this to themselves, which would spare them their password and their code. */
async function lockColleague(tx: Db, admin: SignedInUser, id: string, ownRefusal: string): Promise<User> {
  // Two admins who remove each other at once must not leave the workspace with none.
  await lockInTransaction(tx, `members ${admin.workspaceId}`);
  const [member] = await tx
    .select()
    .from(users)
    .where(inWorkspace(users, admin.workspaceId, hasId(users.id, id)));
  if (!member || (await tx.$count(users, eq(users.id, admin.userId))) === 0)
    throw notFound('No se encontró el integrante.');
  if (member.id === admin.userId) throw new Refusal(409, 'own-account', ownRefusal);
  return member;
}

/** Gives the sessions that ended with the member. Their API keys go with their row. */
async function removeMember(tx: Db, admin: SignedInUser, id: string): Promise<string[]> {
  const member = await lockColleague(tx, admin, id, 'No puedes quitar tu propia cuenta.');
  const ended = await deleteSessions(tx, eq(sessions.userId, member.id));
  await tx.delete(users).where(eq(users.id, member.id));
  // A link names nobody, so the member may hold any of them.
  await tx.delete(invitations).where(inWorkspace(invitations, admin.workspaceId));
  await recordAudit(tx, admin, 'member-removed', `${member.name} (${member.email})`);
  return ended;
}

const IN_OWN_ACCOUNT = 'Para tu propia cuenta, hazlo en Configuración, Seguridad.';

export const memberRoutes: Routes = ({ db, events }) => ({
  async listMembers({ user }) {
    const rows = await db
      .select({ ...named, role: users.role, createdAt: users.createdAt, hasSecondFactor })
      .from(users)
      .where(inWorkspace(users, user.workspaceId))
      .orderBy(users.createdAt);
    return { members: rows.map((row) => ({ ...row, createdAt: row.createdAt.toISOString() })) };
  },

  async removeMember({ user, params }) {
    events.endSessions(await db.transaction((tx) => removeMember(tx, user, params.id)));
    return { message: 'Se quitó al integrante.' };
  },

  createResetLink: ({ user, params }) =>
    db.transaction(async (tx) => createResetLink(tx, user, await lockColleague(tx, user, params.id, IN_OWN_ACCOUNT))),

  async resetSecondFactor({ user, params }) {
    events.endSessions(
      await db.transaction(async (tx) =>
        resetSecondFactor(tx, user, await lockColleague(tx, user, params.id, IN_OWN_ACCOUNT)),
      ),
    );
    return { message: 'Se quitó su verificación en dos pasos.' };
  },
});
