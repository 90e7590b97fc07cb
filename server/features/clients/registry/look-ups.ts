import { type Rut, rutBody } from '../../../../lib/domain/rut.ts';
import { santiagoDate } from '../../../../lib/domain/santiago-time.ts';
import type { TaxpayerProfile } from '../../../../lib/domain/taxpayer-profile.ts';
import type { Db } from '../../../infra/database/database.ts';
import { type Life, type Listing, lifeOf, listedProfile, listedSupplier } from '../../../tax/lists/registry/listing.ts';
import type { SupplierFacts } from '../../../tax/records/taxpayer-records.ts';
import type { CompanyEntry } from './entries.ts';
import { entriesOf, type RegistryState, registryState, statisticsOf } from './store.ts';

async function listingsOf(db: Db, state: RegistryState, rutBodies: readonly number[]): Promise<Map<number, Listing>> {
  const names = await entriesOf(db, state.names, rutBodies);
  const companies = await entriesOf(db, state.companies, rutBodies);
  const activities = await entriesOf(db, state.activities, rutBodies);
  return new Map(
    [...names.keys(), ...companies.keys(), ...activities.keys()].map((body) => [
      body,
      {
        names: state.names ? (names.get(body) ?? []) : null,
        activities: activities.get(body) ?? [],
        company: companies.get(body)?.[0] ?? null,
      },
    ]),
  );
}

/** The one list that `lifeOf` will read. */
const datedList = ({ names, companies }: RegistryState): RegistryState => (names ? { names } : { companies });

/** Name and dates by RUT body. */
export async function listedNames(
  db: Db,
  state: RegistryState,
  rutBodies: readonly number[],
): Promise<Map<number, Life | null>> {
  const listings = await listingsOf(db, datedList(state), rutBodies);
  return new Map([...listings].map(([body, listing]) => [body, lifeOf(listing)]));
}

/** What the bulk lists say of each RUT that they hold, by its body. */
export async function registryProfiles(
  db: Db,
  rutBodies: readonly number[],
): Promise<Map<number, Partial<TaxpayerProfile>>> {
  const listings = await listingsOf(db, await registryState(db), rutBodies);
  const descriptions = listings.size ? (await statisticsOf(db, 'activities'))?.descriptions : undefined;
  return new Map(
    [...listings].map(([body, listing]) => {
      const activities = listing.activities.map(({ code }) => ({ code, description: descriptions?.[code] }));
      return [body, listedProfile({ ...listing, activities })];
    }),
  );
}

export const registryProfile = async (db: Db, rut: Rut): Promise<Partial<TaxpayerProfile> | null> =>
  (await registryProfiles(db, [rutBody(rut)])).get(rutBody(rut)) ?? null;

/** By RUT body. A supplier that no list holds has no entry. */
export async function supplierFacts(db: Db, rutBodies: readonly number[]): Promise<Map<number, SupplierFacts>> {
  const state = await registryState(db);
  const dated = state.names ?? state.companies;
  const asOf = dated ? santiagoDate(dated.importedAt) : null;
  const listings = await listingsOf(db, { ...datedList(state), activities: state.activities }, rutBodies);
  return new Map([...listings].map(([body, listing]) => [body, listedSupplier(listing, asOf)]));
}

/** A RUT's row in the list of companies, whose `activity` is a key of that list's `byActivity`. */
export async function listedCompany(db: Db, rut: Rut): Promise<CompanyEntry | null> {
  const { companies } = await registryState(db);
  return (await entriesOf(db, companies, [rutBody(rut)])).get(rutBody(rut))?.[0] ?? null;
}
