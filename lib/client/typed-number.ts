import { formatDecimal } from '../domain/pesos.ts';

/** Reads `69.542`, `$ 41.439,89` and `0,25` the Chilean way, and `108.3` too. Null if it is no number. */
export function readTypedNumber(text: string): number | null {
  const bare = text.replace(/[$%\s]/g, '');
  if (/^([1-9]\d{0,2}(\.\d{3})+|\d+)(,\d+)?$/.test(bare)) return Number(bare.replaceAll('.', '').replace(',', '.'));
  return /^\d+\.\d+$/.test(bare) ? Number(bare) : null;
}

/** With as many decimals as it has. */
export const formatExactly = (value: number): string => formatDecimal(value, String(value).split('.')[1]?.length ?? 0);
