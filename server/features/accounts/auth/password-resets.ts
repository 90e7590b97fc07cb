import { and, eq, gt } from 'drizzle-orm';
import { PATHS } from '../../../../lib/domain/pages.ts';
import { DEAD_RESET } from '../../../../lib/domain/sign-in.ts';
import { now } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { passwordResets, users } from '../../../infra/database/schema/identity.ts';
import type { SignedInUser } from '../../../infra/http/api.ts';
import { Refusal } from '../../../infra/refusal.ts';
import { recordAudit } from '../audit.ts';
import { hashPassword, requireUser, setPassword } from './passwords.ts';
import { hashOf, randomToken } from './random-tokens.ts';
import { resetSecondFactor } from './second-factor.ts';
import { actorOf, type User } from './sessions.ts';

const LIFE_MS = 86_400_000;
const OPERATOR = 'Línea de comandos';

const openedBy = (token: string) =>
  and(eq(passwordResets.tokenHash, hashOf(token)), gt(passwordResets.expiresAt, now()));

export async function findReset(db: Db, token: string): Promise<User | null> {
  const [found] = await db
    .select({ user: users })
    .from(passwordResets)
    .innerJoin(users, eq(users.id, passwordResets.userId))
    .where(openedBy(token));
  return found?.user ?? null;
}

/** It takes the place of any earlier link. The present password works until it is used. */
export async function createResetLink(tx: Db, admin: SignedInUser, member: User) {
  const token = randomToken();
  const set = { tokenHash: hashOf(token), issuedBy: admin.userId, expiresAt: new Date(now().getTime() + LIFE_MS) };
  await tx
    .insert(passwordResets)
    .values({ userId: member.id, ...set })
    .onConflictDoUpdate({ target: passwordResets.userId, set });
  await recordAudit(tx, admin, 'reset-link-made', member.email);
  return { path: `${PATHS.login}?reset=${token}`, expiresAt: set.expiresAt.toISOString() };
}

/** It signs nobody in, so a second factor is still asked for. Gives the sessions that ended. */
export async function redeemResetLink(db: Db, token: string, password: string): Promise<string[]> {
  const dead = new Refusal(403, 'bad-reset-link', DEAD_RESET);
  const user = await findReset(db, token);
  if (!user) throw dead;
  const passwordHash = await hashPassword(password);
  return db.transaction(async (tx) => {
    if ((await tx.delete(passwordResets).where(openedBy(token)).returning()).length === 0) throw dead;
    return setPassword(tx, user, passwordHash, { name: user.name });
  });
}

/** The operator's way back in, for an admin with no colleague to ask. */
export async function resetPassword(
  db: Db,
  email: string,
  password: string,
  { secondFactor = false } = {},
): Promise<void> {
  const [user, passwordHash] = [await requireUser(db, email), await hashPassword(password)];
  await db.transaction(async (tx) => {
    await setPassword(tx, user, passwordHash, { name: OPERATOR });
    if (secondFactor) await resetSecondFactor(tx, { ...actorOf(user), name: OPERATOR }, user);
  });
}
