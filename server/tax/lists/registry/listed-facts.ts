import type { TaxpayerProfile } from '../../../../lib/domain/taxpayer-profile.ts';
import { segmentOfSalesBand } from '../../../../lib/domain/taxpayer-profile.ts';
import type { SupplierFacts } from '../../records/taxpayer-records.ts';
import type { ActivityRow, CompanyRow, NameRow, RegistryBatch } from './rows.ts';

interface Listing {
  names: NameRow[];
  activities: ActivityRow[];
  company: CompanyRow | null;
}

/** The list of names is the freshest. Of a RUT listed twice, the earliest start counts, and any open row keeps it open. */
function lifeOf({ names, company }: Listing): Pick<SupplierFacts, 'startOfActivities' | 'endOfActivities'> {
  const rows = names.length > 0 || !company ? names : [company];
  const ends = rows.map((row) => row.endOfActivities);
  return {
    startOfActivities: rows.flatMap((row) => row.startOfActivities ?? []).sort()[0] ?? null,
    endOfActivities: ends.includes(null) ? null : (ends.sort().at(-1) ?? null),
  };
}

/** What the bulk lists say of a few RUTs, gathered in memory for an assessment with no database. */
export class ListedFacts {
  private readonly listings = new Map<number, Listing>();

  add(batch: RegistryBatch): void {
    if (batch.list === 'names') for (const row of batch.rows) this.listingOf(row.body).names.push(row);
    if (batch.list === 'activities') for (const row of batch.rows) this.listingOf(row.body).activities.push(row);
    if (batch.list !== 'companies') return;
    for (const row of batch.rows) {
      const listing = this.listingOf(row.body);
      if (row.year >= (listing.company?.year ?? 0)) listing.company = row;
    }
  }

  suppliers(): Map<number, SupplierFacts> {
    const facts = [...this.listings].map(([body, listing]): [number, SupplierFacts] => [
      body,
      {
        source: 'nómina del SII',
        asOf: null,
        ...lifeOf(listing),
        activityCodes: listing.activities.length > 0 ? listing.activities.map(({ code }) => code) : null,
        graveAlerts: null,
      },
    ]);
    return new Map(facts);
  }

  profileOf(body: number): Partial<TaxpayerProfile> {
    const listing = this.listings.get(body);
    if (!listing) return {};
    const { names, activities, company } = listing;
    return {
      name: names[0]?.name || company?.name || null,
      riskSubjectType: 'company',
      segment: segmentOfSalesBand(company?.salesBand ?? 0),
      activityType: company?.activity ?? activities[0]?.description ?? null,
      ...lifeOf(listing),
    };
  }

  private listingOf(body: number): Listing {
    const listing = this.listings.get(body) ?? { names: [], activities: [], company: null };
    this.listings.set(body, listing);
    return listing;
  }
}
