import { eq, isNotNull } from 'drizzle-orm';
import type { Db } from './database/database.ts';
import { secondFactors } from './database/schema/identity.ts';
import { riskSubjects } from './database/schema/portfolio.ts';
import type { Secrets } from './secrets.ts';

const LOST_SECRET = 'La clave se guardó con otro secreto del servidor y ya no se puede leer. Ingrésala de nuevo.';

async function openAll(tx: Db, secrets: Secrets) {
  const rows = await tx
    .select({ id: riskSubjects.id, sealed: riskSubjects.sealedClave, state: riskSubjects.credentialState })
    .from(riskSubjects)
    .where(isNotNull(riskSubjects.sealedClave))
    .for('no key update');
  return rows.map(({ id, sealed, state }) => ({ id, state, clave: sealed && secrets.open(sealed, id) }));
}

/**
 * Marks for re-entry the claves that this secret cannot open, and gives their number. They stay sealed, and lose the
 * mark if their secret comes back. A rejected clave stays rejected either way.
 */
export function markUnreadableClaves(db: Db, secrets: Secrets): Promise<number> {
  return db.transaction(async (tx) => {
    const claves = await openAll(tx, secrets);
    for (const { id, state, clave } of claves) {
      const unreadable = clave === null;
      if (state === 'rejected' || unreadable === (state === 'unreadable')) continue;
      await tx
        .update(riskSubjects)
        .set(
          unreadable
            ? { credentialState: 'unreadable', credentialMessage: LOST_SECRET }
            : { credentialState: 'stored', credentialMessage: null },
        )
        .where(eq(riskSubjects.id, id));
    }
    return claves.filter(({ clave }) => clave === null).length;
  });
}

/** Seals the claves anew, and the second factors' secrets with them. Gives how many claves. */
export async function resealClaves(tx: Db, from: Secrets, to: Secrets): Promise<number> {
  for (const { userId, sealedSecret } of await tx.select().from(secondFactors).for('no key update')) {
    const secret = from.open(sealedSecret, userId);
    if (secret === null) continue;
    await tx
      .update(secondFactors)
      .set({ sealedSecret: to.seal(secret, userId) })
      .where(eq(secondFactors.userId, userId));
  }
  let resealed = 0;
  for (const { id, clave } of await openAll(tx, from)) {
    if (clave === null) continue;
    await tx
      .update(riskSubjects)
      .set({ sealedClave: to.seal(clave, id) })
      .where(eq(riskSubjects.id, id));
    resealed++;
  }
  return resealed;
}
