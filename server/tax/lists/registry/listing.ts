import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { segmentOfSalesBand, type TaxpayerProfile } from '../../../../lib/domain/taxpayer-profile.ts';
import type { SupplierFacts } from '../../records/taxpayer-records.ts';
import type { CompanyRow, RegistryBatch } from './lists.ts';

export interface Life {
  name: string | null;
  startOfActivities: CalendarDate | null;
  /** Término de giro. */
  endOfActivities: CalendarDate | null;
}

/** One RUT's rows in the bulk lists, whether read from their files or from the database. */
export interface Listing {
  /** Null where that list is not in hand. */
  names: Life[] | null;
  activities: { code: number; description?: string }[];
  company: (Life & { salesBand: number | null; activity: string | null }) | null;
}

/**
 * The list of names is the freshest, so a RUT absent from it is unknown whatever the yearly list says. A taxpayer that
 * closed and started again has a row for each life: the earliest start counts, and any open row keeps it open.
 */
export function lifeOf({ names, company }: Omit<Listing, 'activities'>): Life | null {
  const rows = names ?? (company ? [company] : []);
  const latest = rows.find((row) => !row.endOfActivities) ?? rows.toSorted(byEnd).at(-1);
  if (!latest) return null;
  return {
    name: latest.name || company?.name || null,
    startOfActivities: rows.flatMap((row) => row.startOfActivities ?? []).sort()[0] ?? null,
    endOfActivities: latest.endOfActivities,
  };
}

const byEnd = (a: Life, b: Life): number => (a.endOfActivities ?? '').localeCompare(b.endOfActivities ?? '');

export function listedSupplier(listing: Listing, asOf: CalendarDate | null): SupplierFacts {
  const life = lifeOf(listing);
  return {
    source: 'nómina del SII',
    asOf,
    startOfActivities: life?.startOfActivities ?? null,
    endOfActivities: life?.endOfActivities ?? null,
    activityCodes: listing.activities.length > 0 ? listing.activities.map(({ code }) => code) : null,
    graveAlerts: null,
    ...(!life && { undated: true }),
  };
}

export const listedProfile = (listing: Listing): Partial<TaxpayerProfile> => ({
  riskSubjectType: 'company',
  segment: segmentOfSalesBand(listing.company?.salesBand ?? 0),
  activityType: listing.company?.activity ?? listing.activities[0]?.description ?? null,
  ...(lifeOf(listing) ?? lifeOf({ ...listing, names: null })),
});

/** A look-up is newer than the bulk list, but may leave out a date that the list has, or show only the latest life. */
export function withLookUp(lookedUp: SupplierFacts, listed: SupplierFacts | undefined): SupplierFacts {
  if (!listed) return lookedUp;
  const starts = [listed.startOfActivities, lookedUp.startOfActivities].flatMap((start) => start ?? []).sort();
  // An end before the start tells the rule that the taxpayer was closed between the two.
  const reopened =
    !lookedUp.endOfActivities && listed.endOfActivities && listed.endOfActivities < (lookedUp.startOfActivities ?? '');
  return {
    ...lookedUp,
    source: `${lookedUp.source} y ${listed.source}`,
    startOfActivities: reopened ? lookedUp.startOfActivities : (starts[0] ?? null),
    endOfActivities: lookedUp.endOfActivities ?? listed.endOfActivities,
    activityCodes: lookedUp.activityCodes ?? listed.activityCodes,
  };
}

type LatestListing = Listing & { names: Life[]; company: CompanyRow | null };

/** What the bulk lists say of a few RUTs, gathered in memory for an assessment with no database. */
export class ListedFacts {
  private readonly listings = new Map<number, LatestListing>();
  private hasNames = false;

  add(batch: RegistryBatch): void {
    this.hasNames ||= batch.list === 'names';
    if (batch.list === 'names') for (const row of batch.rows) this.listingOf(row.body).names.push(row);
    if (batch.list === 'activities') for (const row of batch.rows) this.listingOf(row.body).activities.push(row);
    if (batch.list !== 'companies') return;
    for (const row of batch.rows) {
      const listing = this.listingOf(row.body);
      if (row.year >= (listing.company?.year ?? 0)) listing.company = row;
    }
  }

  suppliers(): Map<number, SupplierFacts> {
    return new Map([...this.listings].map(([body, listing]) => [body, listedSupplier(this.inHand(listing), null)]));
  }

  profileOf(body: number): Partial<TaxpayerProfile> {
    const listing = this.listings.get(body);
    return listing ? listedProfile(this.inHand(listing)) : {};
  }

  private inHand(listing: Listing): Listing {
    return this.hasNames ? listing : { ...listing, names: null };
  }

  private listingOf(body: number): LatestListing {
    const listing = this.listings.get(body) ?? { names: [], activities: [], company: null };
    this.listings.set(body, listing);
    return listing;
  }
}
