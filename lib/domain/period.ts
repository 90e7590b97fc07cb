/** A tax period: a calendar month, `2026-05`, or for a yearly return a year, `2026`. Periods sort as text. */
export type Period = string;

export const MONTH_NAMES = [
  'enero',
  'febrero',
  'marzo',
  'abril',
  'mayo',
  'junio',
  'julio',
  'agosto',
  'septiembre',
  'octubre',
  'noviembre',
  'diciembre',
] as const;

export const PERIOD_PATTERN = /^(19|20)\d{2}-(0[1-9]|1[0-2])$/;

export const isPeriod = (text: string): boolean => PERIOD_PATTERN.test(text);

export const toPeriod = (year: number, month: number): Period => `${year}-${String(month).padStart(2, '0')}`;

export const periodYear = (period: Period): number => Number(period.slice(0, 4));

export const periodMonth = (period: Period): number => Number(period.slice(5, 7));

const ordinal = (period: Period): number => periodYear(period) * 12 + periodMonth(period) - 1;

export function addMonths(period: Period, months: number): Period {
  const moved = ordinal(period) + months;
  return toPeriod(Math.floor(moved / 12), (moved % 12) + 1);
}

export const monthsBetween = (from: Period, to: Period): number => ordinal(to) - ordinal(from);

/** Both ends included, oldest first. */
export const periodRange = (from: Period, to: Period): Period[] =>
  Array.from({ length: Math.max(0, monthsBetween(from, to) + 1) }, (_, index) => addMonths(from, index));

export const isYear = (period: Period): boolean => /^\d{4}$/.test(period);

/** `mayo de 2026`, or `2026`. */
export const formatPeriod = (period: Period): string =>
  isYear(period) ? period : `${MONTH_NAMES[periodMonth(period) - 1]} de ${periodYear(period)}`;

/** `segundo semestre de 2026`. */
export const formatSemester = (period: Period): string =>
  `${periodMonth(period) > 6 ? 'segundo' : 'primer'} semestre de ${periodYear(period)}`;

/** `may 2026`. */
export const formatPeriodShort = (period: Period): string =>
  isYear(period) ? period : `${MONTH_NAMES[periodMonth(period) - 1]?.slice(0, 3)} ${periodYear(period)}`;

/** `enero de 2026 a marzo de 2026, junio de 2026`. */
export function formatPeriodRuns(periods: readonly Period[], format = formatPeriod): string {
  const runs: { from: Period; to: Period }[] = [];
  for (const period of [...new Set(periods)].sort()) {
    const last = runs.at(-1);
    if (last && !isYear(last.to) && addMonths(last.to, 1) === period) last.to = period;
    else runs.push({ from: period, to: period });
  }
  return runs.map(({ from, to }) => (from === to ? format(from) : `${format(from)} a ${format(to)}`)).join(', ');
}
