import { formatInteger, formatPesos } from './pesos.ts';

export const BOX_UNITS = ['pesos', 'count', 'percent', 'volume', 'tick'] as const;

export type BoxUnit = (typeof BOX_UNITS)[number];

export function formatBoxValue(unit: BoxUnit, value: number): string {
  if (unit === 'pesos') return formatPesos(value);
  if (unit === 'tick') return value ? 'Sí' : 'No';
  const decimal = String(value).replace('.', ',');
  return { count: formatInteger(value), percent: `${decimal}%`, volume: `${decimal} m³` }[unit];
}
