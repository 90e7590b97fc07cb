import { formatInteger, formatPesos } from './pesos.ts';

export const BOX_UNITS = ['pesos', 'count', 'percent', 'volume', 'tick'] as const;

export type BoxUnit = (typeof BOX_UNITS)[number];

export function formatBoxValue(unit: BoxUnit, value: number): string {
  if (unit === 'pesos') return formatPesos(value);
  if (unit === 'tick') return value ? 'Sí' : 'No';
  const decimal = String(value).replace('.', ',');
  return { count: formatInteger(value), percent: `${decimal}%`, volume: `${decimal} m³` }[unit];
}

export const REMARK_KINDS = ['warning', 'left-out', 'doubtful', 'offered'] as const;

export const REMARK_LABELS: Record<(typeof REMARK_KINDS)[number], string> = {
  warning: 'Ten en cuenta',
  'left-out': 'Quedó fuera',
  doubtful: 'Incluido, con dudas',
  offered: 'Crédito por vencer',
};

export const DRAFT_DISCLAIMER =
  'Es un borrador hecho con los registros del contribuyente. Sereno no declara, guarda ni paga nada en el SII.';
