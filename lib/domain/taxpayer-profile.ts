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
