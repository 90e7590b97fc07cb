import { useEffect, useState } from 'react';
import type { ExtensionHost, SeenRut, SiiPage } from '@/lib/client/host';
import { useResource } from '@/lib/client/use-resource';
import { screenedEntry } from './rut-entry';

/** The active tab: null where it is not a page of the SII, and undefined until that is known. */
export function useSiiPage(extension: ExtensionHost): SiiPage | null | undefined {
  const [page, setPage] = useState<SiiPage | null>();
  useEffect(() => extension.watchPage(setPage), [extension]);
  return page;
}

/** Asks the server about these RUTs, and no others. */
export function useScreenedEntries(ruts: SeenRut[]) {
  const body = { ruts: ruts.map(({ rut }) => rut) };
  const screening = useResource('screenRuts', ruts.length > 0 ? { body } : null, { keepPrevious: true });
  const byRut = new Map(screening.data?.results.map((result) => [result.rut, result]));
  return { screening, entries: ruts.map((seen) => screenedEntry(seen, byRut.get(seen.rut))) };
}
