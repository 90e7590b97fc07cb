import { formatDecimal, formatInteger, formatPesos } from '@/lib/domain/pesos';
import type { Point } from './month-runs';

export type Unit = 'pesos' | 'score' | 'count';

export interface Series {
  name: string;
  /** A custom property of the theme. */
  color: '--primary' | '--level-high';
  dashed?: boolean;
  points: Point[];
}

export const formatValue = (value: number, unit: Unit): string =>
  unit === 'pesos' ? formatPesos(value) : formatInteger(value);

/** Short enough for an axis: `$1,5 M` is a million and a half. */
export function formatAxisValue(value: number, unit: Unit): string {
  const millions = Math.abs(value) / 1e6;
  if (unit !== 'pesos' || millions < 1) return formatValue(value, unit);
  return `${value < 0 ? '-' : ''}$${formatDecimal(millions, 2).replace(/,?0*$/, '')} M`;
}
