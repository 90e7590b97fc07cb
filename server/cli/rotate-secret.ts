import { sessions } from '../infra/database/schema/identity.ts';
import { withDatabase } from '../infra/open-database.ts';
import { Refusal } from '../infra/refusal.ts';
import { loadSecrets, newRootSecret, readRootSecrets, secretFile, writeRootSecrets } from '../infra/root-secret.ts';
import { resealClaves } from '../infra/sealed-claves.ts';
import { deriveSecrets } from '../infra/secrets.ts';

export async function run(): Promise<void> {
  await withDatabase(async (db, settings) => {
    const inFile = !settings.secret;
    const next = settings.newSecret ?? (inFile ? newRootSecret() : null);
    if (!next)
      throw new Refusal(
        400,
        'needs-new-secret',
        'El secreto viene de SERENO_SECRET: indica el que lo reemplaza en SERENO_NEW_SECRET.',
      );
    // The file holds both until the claves are sealed anew, so that an interruption loses none.
    if (inFile) writeRootSecrets(settings, [next, ...readRootSecrets(settings)]);
    const resealed = await db.transaction(async (tx) => {
      await tx.delete(sessions);
      return resealClaves(tx, loadSecrets(settings), deriveSecrets(next));
    });
    if (inFile) writeRootSecrets(settings, [next]);
    console.log(`Se cerraron todas las sesiones. Claves tributarias cifradas de nuevo: ${resealed}.`);
    console.log(
      inFile
        ? `El secreto nuevo está en ${secretFile(settings)}.`
        : 'Pon ahora el secreto nuevo en SERENO_SECRET y reinicia cada proceso.',
    );
  });
}
