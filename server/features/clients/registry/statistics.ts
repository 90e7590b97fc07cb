import { type Segment, segmentOfSalesBand } from '../../../../lib/domain/taxpayer-profile.ts';
import type { Life } from '../../../tax/lists/registry/listing.ts';
import type { CompanyEntry } from './entries.ts';

export interface NameStatistics {
  active: number;
  closed: number;
}

export interface ActivityStatistics {
  /** By activity code. */
  descriptions: Record<string, string>;
}

/** Every breakdown counts active companies only. A list of bands is indexed by band, 1 to 13. */
export interface CompanyStatistics extends NameStatistics {
  bySalesBand: number[];
  bySegment: Partial<Record<Segment, number>>;
  byRegion: Record<string, number>;
  byActivity: Record<string, number[]>;
}

/** What an import gathers about each list. */
export interface Statistics {
  names: NameStatistics;
  activities: ActivityStatistics;
  companies: CompanyStatistics;
}

export const NO_SALES_BAND = 1;
const LAST_SALES_BAND = 13;

export const isSalesBand = (band: number | null): band is number =>
  band !== null && band >= NO_SALES_BAND && band <= LAST_SALES_BAND;

const noBands = (): number[] => new Array<number>(LAST_SALES_BAND + 1).fill(0);

export const emptyStatistics = (): Statistics => ({
  names: { active: 0, closed: 0 },
  activities: { descriptions: {} },
  companies: {
    active: 0,
    closed: 0,
    bySalesBand: noBands(),
    bySegment: {},
    // Their keys come from a file.
    byRegion: Object.create(null),
    byActivity: Object.create(null),
  },
});

function addOne<Key extends PropertyKey>(counts: { [K in Key]?: number }, key: Key): void {
  counts[key] = (counts[key] ?? 0) + 1;
}

export const countName = (statistics: NameStatistics, entry: Life): void =>
  addOne(statistics, entry.endOfActivities ? 'closed' : 'active');

export function countCompany(statistics: CompanyStatistics, company: CompanyEntry): void {
  countName(statistics, company);
  if (company.endOfActivities) return;
  const segment = segmentOfSalesBand(company.salesBand);
  addOne<number>(statistics.bySalesBand, company.salesBand);
  if (segment) addOne(statistics.bySegment, segment);
  if (company.region) addOne(statistics.byRegion, company.region);
  if (!company.activity) return;
  const bands = statistics.byActivity[company.activity] ?? noBands();
  addOne<number>(bands, company.salesBand);
  statistics.byActivity[company.activity] = bands;
}
