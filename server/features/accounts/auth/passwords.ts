import { hash, verify } from '@node-rs/argon2';
import { and, eq, ne } from 'drizzle-orm';
import type { Db } from '../../../infra/database/database.ts';
import { sessions, users } from '../../../infra/database/schema/identity.ts';
import { notFound } from '../../../infra/refusal.ts';
import { recordAudit } from '../audit.ts';
import { countAttempt, forgiveAttempt, unlockAccount } from './login-limits.ts';
import { actorOf, type User } from './sessions.ts';

/** Argon2id, the library's default, at OWASP's recommended cost. */
export const hashPassword = (password: string): Promise<string> =>
  hash(password, { memoryCost: 19_456, timeCost: 2, parallelism: 1 });

const normalised = (email: string) => email.trim().toLowerCase();

async function findUser(db: Db, email: string): Promise<User | undefined> {
  return (await db.select().from(users).where(eq(users.email, email)))[0];
}

/** The user whose password this is, or null. Throws a 429 past the limit on attempts. */
export async function checkPassword(db: Db, username: string, password: string, address: string): Promise<User | null> {
  const email = normalised(username);
  await countAttempt(db, email, address);
  const user = await findUser(db, email);
  if (!user) {
    // The same work as for a real account, so that the delay does not tell which exist.
    await hashPassword(password);
    return null;
  }
  if (!(await verify(user.passwordHash, password))) {
    await recordAudit(db, actorOf(user), 'sign-in-failed', `Desde ${address}`);
    return null;
  }
  await forgiveAttempt(db, email, address);
  return user;
}

/** Ends the user's sessions, but for `keptSession`, and gives their ids. */
export async function setPassword(
  db: Db,
  user: User,
  password: string,
  by: { name: string; keptSession?: string },
): Promise<string[]> {
  const passwordHash = await hashPassword(password);
  return db.transaction(async (tx) => {
    await tx.update(users).set({ passwordHash }).where(eq(users.id, user.id));
    await unlockAccount(tx, user.email);
    await recordAudit(tx, { ...actorOf(user), name: by.name }, 'password-changed', user.email);
    const others = and(eq(sessions.userId, user.id), by.keptSession ? ne(sessions.id, by.keptSession) : undefined);
    return (await tx.delete(sessions).where(others).returning({ id: sessions.id })).map(({ id }) => id);
  });
}

export async function resetPassword(db: Db, email: string, password: string): Promise<void> {
  const user = await findUser(db, normalised(email));
  if (!user) throw notFound(`No hay una cuenta con el correo ${email}.`);
  await setPassword(db, user, password, { name: 'Línea de comandos' });
}
