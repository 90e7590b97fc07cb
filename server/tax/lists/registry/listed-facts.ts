import type { TaxpayerProfile } from '../../../../lib/domain/taxpayer-profile.ts';
import type { SupplierFacts } from '../../records/taxpayer-records.ts';
import { type Life, type Listing, listedProfile, listedSupplier } from './listing.ts';
import type { CompanyRow, RegistryBatch } from './rows.ts';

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
