import { eq } from 'drizzle-orm';
import { users } from '../../../infra/database/schema/identity.ts';
import type { Handlers } from '../../../infra/http/api.ts';
import { notFound, Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { checkPassword, setPassword } from './passwords.ts';
import type { User } from './sessions.ts';

function theAccount([user]: User[]): User {
  if (!user) throw notFound('La cuenta ya no existe.');
  return user;
}

export const accountRoutes = ({ db, events }: Services): Handlers => ({
  getAccount: async ({ user }) => theAccount(await db.select().from(users).where(eq(users.id, user.userId))),

  updateAccount: async ({ user, body }) =>
    theAccount(await db.update(users).set(body).where(eq(users.id, user.userId)).returning()),

  async changePassword({ user, body, ip }) {
    const owner = await checkPassword(db, user.email, body.currentPassword, ip);
    // Not a 401, which a client takes for an expired token.
    if (!owner) throw new Refusal(403, 'wrong-password', 'La contraseña actual no es correcta.');
    events.endSessions(
      await setPassword(db, owner, body.newPassword, { name: user.name, keptSession: user.sessionId }),
    );
    return { message: 'Contraseña actualizada.' };
  },
});
