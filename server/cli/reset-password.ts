import { randomBytes } from 'node:crypto';
import { resetPassword } from '../features/accounts/index.ts';
import { withDatabase } from '../infra/open-database.ts';

/** The password is generated, so that none ends up in the shell's history. */
export async function run(email: string): Promise<void> {
  const password = randomBytes(12).toString('base64url');
  await withDatabase((db) => resetPassword(db, email, password));
  console.log(
    `Se cerraron las sesiones de ${email}. Su contraseña nueva, que puede cambiar en Configuración:\n${password}`,
  );
}
