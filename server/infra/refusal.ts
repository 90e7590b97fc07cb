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

/**
 * Where two people write one value: refuses to write over one that the sender had not seen.
 * `changed` words what a colleague did to that field, and should quote its value.
 */
export function refuseUnseen<Field extends string>(
  current: Record<NoInfer<Field>, unknown>,
  set: Partial<Record<Field, unknown>>,
  seen: Partial<Record<NoInfer<Field>, unknown>> | undefined,
  changed: (field: Field) => string,
): void {
  const taken = (Object.keys(set) as Field[]).find(
    (field) => seen?.[field] !== undefined && ![seen[field], set[field]].includes(current[field]),
  );
  if (taken)
    throw new Refusal(
      409,
      'changed-meanwhile',
      `${changed(taken)}. Aplica tu cambio de nuevo si quieres reemplazarlo.`,
    );
}
