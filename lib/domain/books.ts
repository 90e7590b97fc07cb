import { formatCount } from './pesos.ts';

/** The registers of the RCV. `purchases` is the state REGISTRO, the only one that gives credit. */
export const BOOK_LABELS = {
  sales: 'Ventas',
  purchases: 'Compras',
  'purchases-pending': 'Compras pendientes',
  'purchases-claimed': 'Compras reclamadas',
  'purchases-excluded': 'Compras no incluidas',
  receipts: 'Boletas',
};

export type Book = keyof typeof BOOK_LABELS;

/** Boletas de honorarios received, boletas de terceros issued, and a person's own boletas de honorarios issued. */
export type FeeBook = 'fees-received' | 'fees-third-party' | 'fees-issued';

const DOCUMENTS = ['documento', 'documentos'] as const;

/** `part` is its kind in server/tax/records/kinds.ts, and `counts` what its number of `documents` counts. */
export const FILE_KINDS = {
  sales: { label: 'Registro de ventas', part: 'register', counts: DOCUMENTS },
  purchases: { label: 'Registro de compras', part: 'register', counts: DOCUMENTS },
  'sales-summary': { label: 'Resumen de ventas', part: 'summary', counts: DOCUMENTS },
  'purchases-summary': { label: 'Resumen de compras', part: 'summary', counts: DOCUMENTS },
  receipts: { label: 'Detalle de boletas', part: 'register', counts: DOCUMENTS },
  f29: { label: 'Formulario 29', part: 'filing', counts: ['declaración', 'declaraciones'] },
  f22: { label: 'Formulario 22', part: 'f22', counts: ['declaración', 'declaraciones'] },
  fees: { label: 'Boletas de honorarios', part: 'fees', counts: ['boleta', 'boletas'] },
  payroll: { label: 'Libro de Remuneraciones', part: 'payroll', counts: ['trabajador', 'trabajadores'] },
  giros: { label: 'Giros del SII', part: 'giros', counts: ['giro', 'giros'] },
  'rut-list': { label: 'Lista de RUT', part: null, counts: ['RUT válido', 'RUT válidos'] },
  registry: { label: 'Nómina del SII', part: null, counts: ['fila', 'filas'] },
} as const;

export type FileKind = keyof typeof FILE_KINDS;

export type PartKind = NonNullable<(typeof FILE_KINDS)[FileKind]['part']> | 'annotations' | 'own-book';

const OWN_BOOK_LABELS: Partial<Record<FileKind, string>> = {
  sales: 'Libro de ventas',
  purchases: 'Libro de compras',
  receipts: 'Libro de boletas',
};

/** A book from the taxpayer's own software has the kind of the SII's register, and another name. */
export const fileLabel = (kind: FileKind, isOwnBook: boolean): string =>
  (isOwnBook && OWN_BOOK_LABELS[kind]) || FILE_KINDS[kind].label;

/** `3 documentos`, `1 declaración`. */
export const formatContents = (kind: FileKind, count: number): string =>
  formatCount(count, FILE_KINDS[kind].counts[0], FILE_KINDS[kind].counts[1]);

/** What a book's summary gives for one document type. */
export interface SummaryTotals {
  type: number;
  count: number;
  exempt: number;
  net: number;
  vat: number;
  commonUseVat: number;
  nonRecoverableVat: number;
  total: number;
}
