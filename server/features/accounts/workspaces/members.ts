import { eq } from 'drizzle-orm';
import { type Db, hasId, inWorkspace, lockInTransaction } from '../../../infra/database/database.ts';
import { invitations, sessions, users } from '../../../infra/database/schema/identity.ts';
import type { Handlers, SignedInUser } from '../../../infra/http/api.ts';
import { notFound, Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { recordAudit } from '../audit.ts';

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

/** Gives the sessions that ended with the member. */
async function removeMember(tx: Db, admin: SignedInUser, id: string): Promise<string[]> {
  // Two admins who remove each other at once must not leave the workspace with none.
  await lockInTransaction(tx, `members ${admin.workspaceId}`);
  const [member] = await tx
    .select()
    .from(users)
    .where(inWorkspace(users, admin.workspaceId, hasId(users.id, id)));
  if (!member || (await tx.$count(users, eq(users.id, admin.userId))) === 0)
    throw notFound('No se encontró el integrante.');
  if (member.id === admin.userId) throw new Refusal(409, 'own-account', 'No puedes quitar tu propia cuenta.');
  const ended = await tx.delete(sessions).where(eq(sessions.userId, member.id)).returning({ id: sessions.id });
  await tx.delete(users).where(eq(users.id, member.id));
  // A link names nobody, so the member may hold any of them.
  await tx.delete(invitations).where(inWorkspace(invitations, admin.workspaceId));
  await recordAudit(tx, admin, 'member-removed', `${member.name} (${member.email})`);
  return ended.map((session) => session.id);
}

export const memberRoutes = ({ db, events }: Services): Handlers => ({
  async listMembers({ user }) {
    const rows = await db.select().from(users).where(inWorkspace(users, user.workspaceId)).orderBy(users.createdAt);
    return {
      members: rows.map(({ id, name, email, role, createdAt }) => ({
        id,
        name,
        email,
        role,
        createdAt: createdAt.toISOString(),
      })),
    };
  },

  async removeMember({ user, params }) {
    events.endSessions(await db.transaction((tx) => removeMember(tx, user, params.id)));
    return { message: 'Se quitó al integrante.' };
  },
});
