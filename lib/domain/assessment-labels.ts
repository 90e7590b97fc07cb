import { formatPesos } from './pesos.ts';

const SOURCE_LABELS: Record<string, string> = {
  uploads: 'Archivos cargados',
  registry: 'Nómina del SII',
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

/** Code 115, the PPM's rate, is the only one cited that is not in pesos. */
export const formatCodeValue = ({ code, value }: { code: string; value: number }): string =>
  code === '115' ? `${String(value).replace('.', ',')}%` : formatPesos(value);
