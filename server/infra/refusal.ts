/** A request that cannot be met, worded for the user. Over HTTP it is `{message, code}` and any `extra`. */
export class Refusal extends Error {
  readonly status: number;
  readonly code: string;
  readonly extra: Record<string, unknown>;

  constructor(status: number, code: string, message: string, extra: Record<string, unknown> = {}) {
    super(message);
    this.status = status;
    this.code = code;
    this.extra = extra;
  }
}

/** Also for what belongs to another workspace. */
export const notFound = (message: string): Refusal => new Refusal(404, 'not-found', message);
