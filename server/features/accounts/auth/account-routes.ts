import { eq } from 'drizzle-orm';
import { account, accountUpdate, passwordChange } from '../../../../lib/contracts/auth.ts';
import { messageReply } from '../../../../lib/contracts/scalars.ts';
import { users } from '../../../infra/database/schema/identity.ts';
import type { Api } from '../../../infra/http/api.ts';
import { notFound, Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { checkPassword, setPassword } from './passwords.ts';
import type { User } from './sessions.ts';

function theAccount([user]: User[]): User {
  if (!user) throw notFound('La cuenta ya no existe.');
  return user;
}

export function accountRoutes(api: Api, { db, events }: Services): void {
  const tags = ['auth'];

  api.get(
    '/api/account',
    { schema: { summary: 'The signed-in user', tags, response: { 200: account } } },
    async ({ user }) => theAccount(await db.select().from(users).where(eq(users.id, user.userId))),
  );

  api.patch(
    '/api/account',
    { schema: { summary: 'Choose how to be notified', tags, body: accountUpdate, response: { 200: account } } },
    async ({ user, body }) => theAccount(await db.update(users).set(body).where(eq(users.id, user.userId)).returning()),
  );

  api.post(
    '/api/account/password',
    {
      schema: {
        summary: 'Change the password, and end every other session',
        tags,
        body: passwordChange,
        response: { 200: messageReply },
      },
    },
    async ({ user, body, ip }) => {
      const owner = await checkPassword(db, user.email, body.currentPassword, ip);
      // Not a 401, which a client takes for an expired token.
      if (!owner) throw new Refusal(403, 'wrong-password', 'La contraseña actual no es correcta.');
      events.endSessions(
        await setPassword(db, owner, body.newPassword, { name: user.name, keptSession: user.sessionId }),
      );
      return { message: 'Contraseña actualizada.' };
    },
  );
}
