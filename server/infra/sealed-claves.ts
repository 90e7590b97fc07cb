import { eq, isNotNull } from 'drizzle-orm';
import type { Db } from './database/database.ts';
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

/** Gives how many it sealed anew. */
export async function resealClaves(tx: Db, from: Secrets, to: Secrets): Promise<number> {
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
