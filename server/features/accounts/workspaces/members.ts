import { type Db, hasId, inWorkspace } from '../../../infra/database/database.ts';
import { users } from '../../../infra/database/schema/identity.ts';
import { notFound } from '../../../infra/refusal.ts';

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
