import type { SeenRut } from '@/lib/client/host';
import { MOST_PAGE_RUTS } from '@/lib/extension/content-messages';

export const sameRuts = (a: SeenRut[], b: SeenRut[]): boolean =>
  a.length === b.length && a.every(({ rut, name }, index) => rut === b[index]?.rut && name === b[index]?.name);

/** The lists of a tab's frames as one, each RUT once, with the first name found for it. */
export function mergeRuts(own: SeenRut[], inner: Iterable<SeenRut[]>): SeenRut[] {
  const others = [...inner].flat();
  if (others.length === 0) return own;
  const merged = new Map<string, SeenRut>();
  for (const seen of [...own, ...others]) if (!merged.get(seen.rut)?.name) merged.set(seen.rut, seen);
  return [...merged.values()].slice(0, MOST_PAGE_RUTS);
}
