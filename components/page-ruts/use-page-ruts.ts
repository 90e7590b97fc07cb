import { useEffect, useState } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { ExtensionHost, SeenRut, SiiPage } from '@/lib/client/host';
import { persistedAs, STORAGE_KEYS } from '@/lib/client/storage';
import { useResource } from '@/lib/client/use-resource';
import { type RutEntry, screenedEntry } from './rut-entry';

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

/** The client that a page is about: its first RUT, unless the page is a list of clients. */
export function clientOf([first, ...others]: readonly RutEntry[]): RutEntry | undefined {
  const clients = others.filter(({ subject }) => subject).length;
  return first?.subject && (others.length < 2 || clients * 2 < others.length) ? first : undefined;
}

export const useFollowsTab = create<{ on: boolean }>()(
  persist((): { on: boolean } => ({ on: false }), persistedAs(STORAGE_KEYS.followTab)),
);
