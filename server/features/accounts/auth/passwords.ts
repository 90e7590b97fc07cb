import { hash, verify } from '@node-rs/argon2';
import { eq, ne } from 'drizzle-orm';
import type { Db } from '../../../infra/database/database.ts';
import { passwordResets, sessions, users } from '../../../infra/database/schema/identity.ts';
import { notFound, Refusal } from '../../../infra/refusal.ts';
import { recordAudit } from '../audit.ts';
import { countAttempt, forgiveAttempt, unlockAccount } from './login-limits.ts';
import { actorOf, deleteSessions, type User } from './sessions.ts';

/** Argon2id, the library's default, at OWASP's recommended cost. */
export const hashPassword = (password: string): Promise<string> =>
  hash(password, { memoryCost: 19_456, timeCost: 2, parallelism: 1 });

const normalised = (email: string) => email.trim().toLowerCase();

async function findUser(db: Db, email: string): Promise<User | undefined> {
  return (await db.select().from(users).where(eq(users.email, email)))[0];
}

/** The user whose password this is, or null. It counts an attempt, for the caller to forgive, or throws a 429. */
export async function verifyPassword(
  db: Db,
  username: string,
  password: string,
  address: string,
): Promise<User | null> {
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
  return user;
}

/** Not a 401, which a client takes for an expired token. */
export const wrongPassword = () => new Refusal(403, 'wrong-password', 'La contraseña actual no es correcta.');

/** Asks it again of one who is signed in. */
export async function requirePassword(db: Db, email: string, password: string, address: string): Promise<User> {
  const user = await verifyPassword(db, email, password, address);
  if (!user) throw wrongPassword();
  await forgiveAttempt(db, email, address);
  return user;
}

/** Ends the user's reset link and their sessions, but for `keptSession`, and gives the sessions' ids. */
export async function setPassword(
  tx: Db,
  user: User,
  passwordHash: string,
  by: { name: string; keptSession?: string },
): Promise<string[]> {
  await tx.update(users).set({ passwordHash }).where(eq(users.id, user.id));
  await tx.delete(passwordResets).where(eq(passwordResets.userId, user.id));
  await unlockAccount(tx, user.email);
  await recordAudit(tx, { ...actorOf(user), name: by.name }, 'password-changed', user.email);
  return deleteSessions(tx, eq(sessions.userId, user.id), by.keptSession ? ne(sessions.id, by.keptSession) : undefined);
}

export async function requireUser(db: Db, email: string): Promise<User> {
  const user = await findUser(db, normalised(email));
  if (!user) throw notFound(`No hay una cuenta con el correo ${email}.`);
  return user;
}
