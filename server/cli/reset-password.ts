import { randomBytes } from 'node:crypto';
import { resetPassword } from '../features/accounts/index.ts';
import { soleArgument } from './sole-argument.ts';
import { withDatabase } from './stored-data.ts';

/** The password is generated, so that none ends up in the shell's history. */
export async function run(args: string[]): Promise<void> {
  const email = soleArgument(args, 'el correo de la cuenta');
  const password = randomBytes(12).toString('base64url');
  await withDatabase((db) => resetPassword(db, email, password));
  console.log(
    `Se cerraron las sesiones de ${email}. Su contraseña nueva, que puede cambiar en Configuración:\n${password}`,
  );
}
