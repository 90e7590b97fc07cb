import { randomBytes } from 'node:crypto';
import { resetPassword } from '../features/accounts/index.ts';
import { withDatabase } from '../infra/open-database.ts';

/** The password is generated, so that none ends up in the shell's history. */
export async function run(email: string, options: { secondFactor?: boolean }): Promise<void> {
  const password = randomBytes(12).toString('base64url');
  await withDatabase((db) => resetPassword(db, email, password, options));
  if (options.secondFactor) console.log('Se quitó su verificación en dos pasos.');
  console.log(
    `Se cerraron las sesiones de ${email}. Su contraseña nueva, que puede cambiar en Configuración:\n${password}`,
  );
}
