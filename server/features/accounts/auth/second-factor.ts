import { and, eq, isNull, sql } from 'drizzle-orm';
import { Secret, TOTP } from 'otpauth';
import type { LoginRequest } from '../../../../lib/contracts/auth.ts';
import { CODE_NEEDED } from '../../../../lib/domain/sign-in.ts';
import { now } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { secondFactors, sessions } from '../../../infra/database/schema/identity.ts';
import type { Routes } from '../../../infra/feature.ts';
import type { Actor } from '../../../infra/http/api.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { recordAudit } from '../audit.ts';
import { countAttempt, forgiveAttempt, unlockAccount } from './login-limits.ts';
import { requirePassword, verifyPassword, wrongPassword } from './passwords.ts';
import { hashOf } from './random-tokens.ts';
import { actorOf, deleteSessions, type User } from './sessions.ts';

type Factor = typeof secondFactors.$inferSelect;

const RECOVERY_CODES = 10;

const WRONG_CODE =
  'El código no es correcto, o ya se usó. Espera el siguiente, y revisa que la hora del teléfono esté bien.';
const LOST_SECRET =
  'El secreto del servidor cambió, y ya no reconoce tu aplicación. Usa un código de recuperación, o pide a tu administrador que te quite la verificación en dos pasos.';

// Conditions on a row of `users`. Drizzle drops the table's name from the columns of a query with no join.
export const hasSecondFactor = sql<boolean>`exists (select from second_factors f where f.user_id = users.id and f.confirmed_at is not null)`;
export const owesSecondFactor = sql<boolean>`(select w.requires_second_factor from workspaces w where w.id = users.workspace_id) and not ${hasSecondFactor}`;

const ofUser = (userId: string) => eq(secondFactors.userId, userId);

const bare = (code: string) => code.replace(/[\s-]/g, '').toUpperCase();

/** 80 bits, in groups of four. */
const newRecoveryCode = () => new Secret({ size: 10 }).base32.replace(/.{4}\B/g, '$&-');

export async function loadSecondFactor(db: Db, userId: string): Promise<(Factor & { confirmedAt: Date }) | null> {
  const [factor] = await db.select().from(secondFactors).where(ofUser(userId));
  return factor?.confirmedAt ? { ...factor, confirmedAt: factor.confirmedAt } : null;
}

/** The step whose code this is, give or take one, by the real clock that the phone also keeps. */
function stepOf(secret: string | null, token: string): number | null {
  if (secret === null || !/^\d{6}$/.test(token)) return null;
  const [totp, timestamp] = [new TOTP({ secret }), Date.now()];
  const drift = totp.validate({ token, timestamp, window: 1 });
  return drift === null ? null : totp.counter({ timestamp }) + drift;
}

/** One conditional write spends it, so that of two requests with one code only one succeeds. */
async function spendCode(db: Db, user: User, secret: string | null, code: string): Promise<boolean> {
  const { lastStep, recoveryHashes } = secondFactors;
  const [step, hash] = [stepOf(secret, code), hashOf(code)];
  const spent = await db
    .update(secondFactors)
    .set(step === null ? { recoveryHashes: sql`array_remove(${recoveryHashes}, ${hash})` } : { lastStep: step })
    .where(and(ofUser(user.id), step === null ? sql`${hash} = any(${recoveryHashes})` : sql`${lastStep} < ${step}`))
    .returning({ userId: secondFactors.userId });
  if (spent.length > 0 && step === null) await recordAudit(db, actorOf(user), 'recovery-code-used');
  return spent.length > 0;
}

/**
 * The user whose password this is, or null. Throws `status` if they have a second factor and no right code.
 * The attempt is forgiven only when both are right, so that knowing the password buys no more guesses.
 */
export async function checkCredentials(
  { db, secrets }: Services,
  { username, password, code }: LoginRequest,
  address: string,
  status: 401 | 403,
): Promise<User | null> {
  const user = await verifyPassword(db, username, password, address);
  if (!user) return null;
  const factor = await loadSecondFactor(db, user.id);
  if (factor) {
    if (!code?.trim()) throw new Refusal(status, 'second-factor', CODE_NEEDED);
    const secret = secrets.open(factor.sealedSecret, user.id);
    if (!(await spendCode(db, user, secret, bare(code)))) {
      await recordAudit(
        db,
        actorOf(user),
        'sign-in-failed',
        `Desde ${address}, con la contraseña correcta y un código incorrecto`,
      );
      throw new Refusal(status, 'second-factor', secret === null ? LOST_SECRET : WRONG_CODE);
    }
  }
  await forgiveAttempt(db, user.email, address);
  return user;
}

/** For one who lost their phone. Gives the sessions that ended, since the phone may have held one. */
export async function resetSecondFactor(tx: Db, by: Actor, user: User): Promise<string[]> {
  await tx.delete(secondFactors).where(ofUser(user.id));
  await unlockAccount(tx, user.email);
  await recordAudit(tx, by, 'second-factor-off', user.email);
  return deleteSessions(tx, eq(sessions.userId, user.id));
}

const alreadyOn = () =>
  new Refusal(
    409,
    'second-factor-on',
    'La verificación en dos pasos ya está activa. Para cambiar de teléfono, desactívala primero.',
  );

export const secondFactorRoutes: Routes = (services) => {
  const { db, secrets } = services;
  return {
    async startSecondFactor({ user: { userId, email }, body, ip }) {
      await requirePassword(db, email, body.password, ip);
      const totp = new TOTP({ issuer: 'Sereno', label: email });
      const sealedSecret = secrets.seal(totp.secret.base32, userId);
      const started = await db
        .insert(secondFactors)
        .values({ userId, sealedSecret })
        .onConflictDoUpdate({
          target: secondFactors.userId,
          set: { sealedSecret },
          setWhere: isNull(secondFactors.confirmedAt),
        })
        .returning();
      if (started.length === 0) throw alreadyOn();
      return { uri: totp.toString() };
    },

    async confirmSecondFactor({ user, body, ip }) {
      await countAttempt(db, user.email, ip);
      return db.transaction(async (tx) => {
        const [factor] = await tx.select().from(secondFactors).where(ofUser(user.userId)).for('update');
        if (!factor) throw new Refusal(409, 'not-started', 'Primero pide el código QR, con tu contraseña.');
        if (factor.confirmedAt) throw alreadyOn();
        const lastStep = stepOf(secrets.open(factor.sealedSecret, user.userId), bare(body.code));
        if (lastStep === null) throw new Refusal(403, 'second-factor', WRONG_CODE);
        const recoveryCodes = Array.from({ length: RECOVERY_CODES }, newRecoveryCode);
        await tx
          .update(secondFactors)
          .set({ confirmedAt: now(), lastStep, recoveryHashes: recoveryCodes.map(bare).map(hashOf) })
          .where(ofUser(user.userId));
        await forgiveAttempt(tx, user.email, ip);
        await recordAudit(tx, user, 'second-factor-on');
        return { recoveryCodes };
      });
    },

    async removeSecondFactor({ user, body, ip }) {
      if (!(await checkCredentials(services, { ...body, username: user.email }, ip, 403))) throw wrongPassword();
      await db.delete(secondFactors).where(ofUser(user.userId));
      await recordAudit(db, user, 'second-factor-off', user.email);
      return { message: 'Verificación en dos pasos desactivada.' };
    },
  };
};
