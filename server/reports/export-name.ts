import type { Rut } from '../../lib/domain/rut.ts';
import { searchKey } from '../../lib/domain/search-key.ts';

const LONGEST_NAME = 50;

/** `evaluacion-vina-nirre-spa-76900101-8-2026-12-15`: plain ASCII, which any header and file system takes. */
export function exportName(what: string, { name, rut }: { name: string | null; rut: Rut }, date: string): string {
  const words =
    searchKey(name ?? '')
      .slice(0, LONGEST_NAME)
      .match(/[a-z\d]+/g) ?? [];
  return [what, ...words, rut, date].join('-');
}
