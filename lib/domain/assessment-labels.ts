import { formatPesos } from './pesos.ts';

const SOURCE_LABELS: Record<string, string> = {
  uploads: 'Archivos cargados',
  registry: 'Nómina del SII',
  indicators: 'Indicadores',
  'sii-public': 'Situación tributaria',
  'sii-suppliers': 'Situación de proveedores',
  'sii-profile': 'Perfil en el SII',
  'sii-rcv': 'Registro de compras y ventas',
  'sii-f29': 'F29 en el SII',
  'sii-fees': 'Honorarios en el SII',
  'sii-notices': 'Notificaciones del SII',
  'sii-session': 'Sesión del navegador',
};

export const sourceLabel = (source: string): string => SOURCE_LABELS[source] ?? source;

/** The parts of a debt's total. */
export const CHARGE_LABELS = [
  ['tax', 'Impuesto'],
  ['indexation', 'Reajuste'],
  ['interest', 'Intereses'],
  ['fines', 'Multas'],
] as const;

export const TABLE_LABELS = {
  utm: 'UTM',
  ipc: 'IPC',
  uf: 'UF',
  interest: 'interés penal',
  holidays: 'feriados',
  'vat-rate': 'tasa de IVA',
};

/** Older evidence states no unit, and its only rate says so in its label. */
export function formatCodeValue({
  label,
  value,
  unit,
}: {
  label: string;
  value: number;
  unit?: string | undefined;
}): string {
  const number = String(value).replace('.', ',');
  if (unit === 'percent' || label.endsWith('(%)')) return `${number}%`;
  return unit ? number : formatPesos(value);
}
