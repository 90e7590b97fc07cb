export const UNREACHABLE = 'No hay conexión con el servidor de Sereno.';
export const UNEXPECTED = 'Ocurrió un error inesperado.';

/** The server answered with a 4xx or 5xx. `message` is empty where it gave none. */
export class ApiError extends Error {
  readonly status: number;
  readonly body: Record<string, unknown>;

  constructor(status: number, body: unknown) {
    const fields: Record<string, unknown> = typeof body === 'object' && body ? { ...body } : {};
    super(typeof fields.message === 'string' ? fields.message : '');
    this.status = status;
    this.body = fields;
  }
}

export const isNotFound = (error: unknown): boolean => error instanceof ApiError && error.status === 404;

/** The refusal says what a colleague wrote, so sending the same again is a choice to replace it. */
export const isChangedMeanwhile = (error: unknown): boolean =>
  error instanceof ApiError && error.body.code === 'changed-meanwhile';

/** The request got no answer. */
export class UnreachableError extends Error {}

export const serverMessage = (error: unknown, otherwise = UNEXPECTED): string =>
  (error instanceof ApiError && error.message) || otherwise;

/** As `serverMessage`, but it also says when the server is out of reach. */
export const failureMessage = (error: unknown, otherwise = UNEXPECTED): string =>
  error instanceof UnreachableError ? UNREACHABLE : serverMessage(error, otherwise);

/** The host rejects with messages that are already worded for the user. */
export const hostMessage = (error: unknown): string => (error instanceof Error && error.message) || UNEXPECTED;
