import type { Assessment, BlindSpot } from '../contracts/assessment.ts';
import type { Area, Outcome } from '../domain/finding-labels.ts';

/** What the rules of version 2026.12.1, which list no blind spots, never looked at. */
const NEVER_CHECKED_BEFORE: BlindSpot[] = [
  { topic: 'withholdings', text: 'las retenciones de honorarios y sueldos' },
  { topic: 'receipts', text: 'el ILA, el IVA anticipado y las boletas sin resumen de ventas' },
  { topic: 'credits', text: 'los créditos por importaciones y diésel, y los especiales' },
  { topic: 'payments', text: 'los pagos y los giros' },
];

const TOPICS_BY_AREA: Partial<Record<Area, BlindSpot['topic']>> = {
  'debito-fiscal': 'receipts',
  'credito-fiscal': 'credits',
  'ppm-y-retenciones': 'withholdings',
};

export const blindSpotsOf = ({ blindSpots }: Assessment): BlindSpot[] => blindSpots ?? NEVER_CHECKED_BEFORE;

/** Noun phrases, which cover every unchecked amount. While there is one, no text may say that the records back the returns. */
export const notCheckedOf = (assessment: Assessment): string[] => blindSpotsOf(assessment).map(({ text }) => text);

export function notCheckedSentence(assessment: Assessment): string | null {
  const items = notCheckedOf(assessment);
  const reason = assessment.blindSpots ? '' : ' Esta evaluación es de una versión anterior: evalúa de nuevo.';
  return items.length > 0 ? `No se revisó: ${items.join('; ')}.${reason}` : null;
}

/** Some check of the area could not run, or it has a blind spot, so that finding nothing there proves nothing. */
export const hasGaps = (assessment: Assessment, area: Area): boolean =>
  assessment.checks.some((check) => check.area === area && check.outcome === 'missing-data') ||
  blindSpotsOf(assessment).some(({ topic }) => topic === TOPICS_BY_AREA[area]);

/** An area's outcome as it may be shown: never clear over a gap. */
export const shownOutcome = (assessment: Assessment, { area, outcome }: Assessment['areas'][number]): Outcome =>
  outcome !== 'flagged' && hasGaps(assessment, area) ? 'missing-data' : outcome;
