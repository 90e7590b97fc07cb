import { type Rut, rutBody } from '../../../lib/domain/rut.ts';
import { santiagoDate } from '../../../lib/domain/santiago-time.ts';
import type { TaxpayerProfile } from '../../../lib/domain/taxpayer-profile.ts';
import { segmentOfSalesBand } from '../../../lib/domain/taxpayer-profile.ts';
import type { Db } from '../../infra/database/database.ts';
import type { SupplierFacts } from '../../tax/records/taxpayer-records.ts';
import type { CompanyEntry, NameEntry } from './entries.ts';
import { entriesOf, type RegistryState, registryState, statisticsOf } from './store.ts';

const SOURCE = 'nómina del SII';

/** A taxpayer that closed and started again may have a row for each life: the open one counts. */
const rowInForce = (entries: readonly NameEntry[]): NameEntry | undefined =>
  entries.find(({ endOfActivities }) => !endOfActivities) ?? entries.at(-1);

/** Name and dates by RUT body: from the list of names, which is the fuller and newer, else from that of companies. */
export async function listedNames(
  db: Db,
  state: RegistryState,
  rutBodies: readonly number[],
): Promise<Map<number, NameEntry>> {
  const listed = await entriesOf(db, state.names ?? state.companies, rutBodies);
  return new Map([...listed].map(([body, entries]) => [body, rowInForce(entries) as NameEntry]));
}

/** What the bulk lists say of each RUT that they hold, by its body. */
export async function registryProfiles(
  db: Db,
  rutBodies: readonly number[],
): Promise<Map<number, Partial<TaxpayerProfile>>> {
  const state = await registryState(db);
  const names = await entriesOf(db, state.names, rutBodies);
  const companies = await entriesOf(db, state.companies, rutBodies);
  const activities = await entriesOf(db, state.activities, rutBodies);
  const descriptions = activities.size ? (await statisticsOf(db, 'activities'))?.descriptions : undefined;

  const profiles = new Map<number, Partial<TaxpayerProfile>>();
  for (const body of new Set([...names.keys(), ...companies.keys(), ...activities.keys()])) {
    const company = companies.get(body)?.[0];
    const listed = rowInForce(names.get(body) ?? []) ?? company;
    profiles.set(body, {
      name: listed?.name ?? null,
      riskSubjectType: 'company',
      segment: company ? segmentOfSalesBand(company.salesBand) : null,
      activityType: company?.activity ?? descriptions?.[activities.get(body)?.[0]?.code ?? ''] ?? null,
      startOfActivities: listed?.startOfActivities ?? null,
      endOfActivities: listed?.endOfActivities ?? null,
    });
  }
  return profiles;
}

export const registryProfile = async (db: Db, rut: Rut): Promise<Partial<TaxpayerProfile> | null> =>
  (await registryProfiles(db, [rutBody(rut)])).get(rutBody(rut)) ?? null;

/** By RUT body. A supplier that no list holds has no entry. */
export async function supplierFacts(db: Db, rutBodies: Iterable<number>): Promise<Map<number, SupplierFacts>> {
  const state = await registryState(db);
  const dated = state.names ?? state.companies;
  const facts = new Map<number, SupplierFacts>();
  if (!dated) return facts;
  const bodies = [...rutBodies];
  const names = await listedNames(db, state, bodies);
  const activities = await entriesOf(db, state.activities, bodies);
  const asOf = santiagoDate(dated.importedAt);
  // Only a list with dates can say that a supplier is open: one known by its activities alone stays unknown.
  for (const [body, { startOfActivities, endOfActivities }] of names) {
    const activityCodes = activities.get(body)?.map(({ code }) => code) ?? null;
    facts.set(body, { source: SOURCE, asOf, startOfActivities, endOfActivities, activityCodes, graveAlerts: null });
  }
  return facts;
}

/** A RUT's row in the list of companies, whose `activity` is a key of that list's `byActivity`. */
export async function listedCompany(db: Db, rut: Rut): Promise<CompanyEntry | null> {
  const { companies } = await registryState(db);
  return (await entriesOf(db, companies, [rutBody(rut)])).get(rutBody(rut))?.[0] ?? null;
}
