import { eq, lt, or, sql } from 'drizzle-orm';
import type { Db } from '../../../infra/database/database.ts';
import { loginAttempts } from '../../../infra/database/schema/identity.ts';
import { Refusal } from '../../../infra/refusal.ts';

const WINDOW_MS = 15 * 60_000;

/** The tight limit is for an account and an address together, so that a stranger cannot cheaply lock its owner out. */
const limitsOf = (email: string, address: string) => [
  { key: `account ${email} ${address}`, most: 10 },
  { key: `account ${email} anywhere`, most: 50 },
  { key: `address ${address}`, most: 200 },
];

/** Counts before the password is checked, so that parallel guesses cannot outrun the limit. */
export async function countAttempt(db: Db, email: string, address: string): Promise<void> {
  const now = new Date();
  const lapsed = sql`${loginAttempts.windowEndsAt} <= ${now.toISOString()}`;
  for (const { key, most } of limitsOf(email, address)) {
    const [row] = await db
      .insert(loginAttempts)
      .values({ key, attempts: 1, windowEndsAt: new Date(now.getTime() + WINDOW_MS) })
      .onConflictDoUpdate({
        target: loginAttempts.key,
        set: {
          attempts: sql`case when ${lapsed} then 1 else ${loginAttempts.attempts} + 1 end`,
          windowEndsAt: sql`case when ${lapsed} then excluded.window_ends_at else ${loginAttempts.windowEndsAt} end`,
        },
      })
      .returning();
    if (!row || row.attempts <= most) continue;
    const retryAfterSeconds = Math.ceil((row.windowEndsAt.getTime() - now.getTime()) / 1000);
    const message = `Demasiados intentos fallidos. Espera ${Math.ceil(retryAfterSeconds / 60)} min e inténtalo de nuevo.`;
    throw new Refusal(429, 'too-many-attempts', message, { retryAfterSeconds });
  }
}

/** Only failures count: takes back an attempt that gave the right password. */
export async function forgiveAttempt(db: Db, email: string, address: string): Promise<void> {
  const [own, ...shared] = limitsOf(email, address).map(({ key }) => eq(loginAttempts.key, key));
  await db.delete(loginAttempts).where(own);
  await db
    .update(loginAttempts)
    .set({ attempts: sql`greatest(${loginAttempts.attempts} - 1, 0)` })
    .where(or(...shared));
}

export async function unlockAccount(db: Db, email: string): Promise<void> {
  await db.delete(loginAttempts).where(sql`starts_with(${loginAttempts.key}, ${`account ${email} `})`);
}

export async function forgetOldAttempts(db: Db): Promise<void> {
  await db.delete(loginAttempts).where(lt(loginAttempts.windowEndsAt, new Date()));
}
