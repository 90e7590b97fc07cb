import { Refusal } from './refusal.ts';

type CodedError = Error & { code?: unknown };

/** Drizzle wraps a driver's error in one that quotes the query's parameters, which must reach no log or reply. */
export function rootCause(error: unknown): CodedError {
  if (!(error instanceof Error)) return new Error(String(error));
  return error.cause instanceof Error ? rootCause(error.cause) : error;
}

export const diskFull = (): Refusal =>
  new Refusal(
    507,
    'disk-full',
    'El disco está lleno. Los datos guardados siguen intactos: libera espacio e inténtalo de nuevo.',
  );

export const databaseUnavailable = (): Refusal =>
  new Refusal(503, 'database-unavailable', 'La base de datos no responde. Inténtalo de nuevo en un momento.');

/** Words the failures of the disk and the database that a user can act on. Codes are errno names and SQLSTATEs. */
export function asRefusal(error: unknown): Refusal | null {
  const cause = rootCause(error);
  if (cause instanceof Refusal) return cause;
  const code = String(cause.code);
  if (/^(ENOSPC|EDQUOT|53100)$/.test(code)) return diskFull();
  if (/^(ECONNREFUSED|57P0\d|08\w{3})$/.test(code) || /connection (terminated|error)/i.test(cause.message))
    return databaseUnavailable();
  if (/^(22021|22P05)$/.test(code))
    return new Refusal(400, 'invalid-request', 'El texto contiene caracteres no válidos.');
  if (code === '23503') return new Refusal(409, 'deleted-meanwhile', 'Alguien acaba de eliminar ese registro.');
  return null;
}

const WRITE_FAILURES: Record<string, string> = {
  ENOENT: 'la carpeta no existe',
  ENOTDIR: 'la carpeta no existe',
  EISDIR: 'es una carpeta',
  EACCES: 'no tienes permiso',
  // Windows says this of a file that another program holds.
  EPERM: 'no tienes permiso, o está abierto en otro programa',
  ENOSPC: 'el disco está lleno',
  EROFS: 'el disco es de solo lectura',
  EBUSY: 'está abierto en otro programa',
};

/** Words a failure to write that file, and passes on any other. */
export const cannotWrite =
  (path: string) =>
  (error: unknown): never => {
    const { code, message } = rootCause(error);
    // From another thread only the message arrives, which starts with the code.
    const cause = WRITE_FAILURES[String(code ?? message.split(':')[0])];
    throw cause ? new Refusal(400, 'unwritable', `No se pudo escribir «${path}»: ${cause}.`) : error;
  };
