import type { CalendarDate } from './calendar-date.ts';

export const SUBJECT_TYPES = ['company', 'individual'] as const;

export type SubjectType = (typeof SUBJECT_TYPES)[number];

export const SUBJECT_TYPE_LABELS: Record<SubjectType, string> = { company: 'Empresa', individual: 'Persona natural' };

export const SEGMENTS = ['micro', 'small', 'medium', 'large', 'person'] as const;

export type Segment = (typeof SEGMENTS)[number];

export const SEGMENT_LABELS: Record<Segment, string> = {
  micro: 'Microempresa',
  small: 'Pequeña empresa',
  medium: 'Mediana empresa',
  large: 'Gran empresa',
  person: 'Persona',
};

/** The SII's 13 sales bands, by the sizes of Ley 20.416. Band 1 means no information. */
export function segmentOfSalesBand(band: number): Segment | null {
  if (band < 2 || band > 13) return null;
  return band <= 4 ? 'micro' : band <= 7 ? 'small' : band <= 9 ? 'medium' : 'large';
}

export const REGIMES = ['general', 'pro-pyme', 'pro-pyme-transparent', 'presumed-income', 'other'] as const;

/** The income-tax regime. */
export type Regime = (typeof REGIMES)[number];

export const REGIME_LABELS: Record<Regime, string> = {
  general: 'General (14 A)',
  'pro-pyme': 'Pro Pyme general (14 D N°3)',
  'pro-pyme-transparent': 'Pro Pyme transparente (14 D N°8)',
  'presumed-income': 'Renta presunta',
  other: 'Otro',
};

/** Pro Pyme pays its PPM on what it collected, which no register shows (LIR art. 14 D). */
export const isCashBasis = (regime: Regime | null | undefined): boolean =>
  regime === 'pro-pyme' || regime === 'pro-pyme-transparent';

export const TAX_CATEGORIES = ['first', 'second'] as const;

/** Of the income tax: a business, or a person who lives on fees. */
export type TaxCategory = (typeof TAX_CATEGORIES)[number];

export const TAX_CATEGORY_LABELS: Record<TaxCategory, string> = {
  first: 'Primera categoría',
  second: 'Segunda categoría (honorarios)',
};

/** Null is unknown. */
export interface TaxpayerProfile {
  name: string | null;
  riskSubjectType: SubjectType | null;
  segment: Segment | null;
  activityType: string | null;
  primaryOffice: string | null;
  startOfActivities: CalendarDate | null;
  /** Término de giro. */
  endOfActivities: CalendarDate | null;
  /** Whether it may file on the 20th. */
  day20: boolean | null;
  regime: Regime | null;
  paysNoPpm: boolean | null;
  category: TaxCategory | null;
  /** Neither boletas nor payment vouchers, so the sales detail is all of its sales. */
  issuesNoReceipts: boolean | null;
}

type Profile = Partial<TaxpayerProfile>;

/** What a source changes in a profile. One that may be older than what is held passes `onlyEmpty`. */
export const learnedProfile = (held: Profile, stated: Profile, { onlyEmpty = false } = {}): Profile =>
  Object.fromEntries(
    Object.entries(stated).filter(([field, value]) => {
      const before = held[field as keyof Profile] ?? null;
      return (value ?? '') !== '' && value !== before && (!onlyEmpty || before === null);
    }),
  );
