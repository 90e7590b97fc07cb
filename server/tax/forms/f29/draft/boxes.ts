import type { Period } from '../../../../../lib/domain/period.ts';
import type { Codes } from '../../../engine/form.ts';
import { type F29Line, f29, LINES } from '../lines.ts';

/** The SII works these out when a return is late. */
export const SURCHARGE_LINES: readonly F29Line[] = [
  f29.indexation,
  f29.interestAndFines,
  f29.waivedShare,
  f29.waived,
  f29.toPayLate,
];

/** The lines of a period's form, as filed on time. */
export const linesOfPeriod = (period: Period): F29Line[] =>
  LINES.filter((line) => !SURCHARGE_LINES.includes(line) && period >= (line.since ?? ''));

/** The codes that a formula reads, given the form's values. */
export function codesReadBy({ formula }: F29Line, codes: Codes): number[] {
  const read = new Set<number>();
  formula?.((code) => {
    read.add(code);
    return codes[code] ?? 0;
  });
  return [...read];
}

export const withoutZeros = (codes: Codes): Record<string, number> =>
  Object.fromEntries(Object.entries(codes).filter(([, value]) => value !== 0));
