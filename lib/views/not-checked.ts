import type { Assessment, BlindSpot } from '../contracts/assessment.ts';
import type { Area, Outcome } from '../domain/finding-labels.ts';

const TOPICS_BY_AREA: Partial<Record<Area, BlindSpot['topic']>> = {
  'debito-fiscal': 'receipts',
  'credito-fiscal': 'credits',
  'ppm-y-retenciones': 'withholdings',
};

/** Noun phrases, which cover every unchecked amount. While there is one, no text may say that the records back the returns. */
export const notCheckedOf = (assessment: Assessment): string[] => assessment.blindSpots.map(({ text }) => text);

export function notCheckedSentence(assessment: Assessment): string | null {
  const items = notCheckedOf(assessment);
  return items.length > 0 ? `No se revisó: ${items.join('; ')}.` : null;
}

/** Some check of the area could not run, or it has a blind spot, so that finding nothing there proves nothing. */
export const hasGaps = (assessment: Assessment, area: Area): boolean =>
  assessment.checks.some((check) => check.area === area && check.outcome === 'missing-data') ||
  assessment.blindSpots.some(({ topic }) => topic === TOPICS_BY_AREA[area]);

/** An area's outcome as it may be shown: never clear over a gap. */
export const shownOutcome = (assessment: Assessment, { area, outcome }: Assessment['areas'][number]): Outcome =>
  outcome !== 'flagged' && hasGaps(assessment, area) ? 'missing-data' : outcome;
