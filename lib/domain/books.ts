/** The registers of the RCV. `purchases` is the state REGISTRO, the only one that gives credit. */
export const BOOKS = [
  'sales',
  'purchases',
  'purchases-pending',
  'purchases-claimed',
  'purchases-excluded',
  'receipts',
] as const;

export type Book = (typeof BOOKS)[number];

export const BOOK_LABELS: Record<Book, string> = {
  sales: 'Ventas',
  purchases: 'Compras',
  'purchases-pending': 'Compras pendientes',
  'purchases-claimed': 'Compras reclamadas',
  'purchases-excluded': 'Compras no incluidas',
  receipts: 'Boletas',
};

export const FILE_KINDS = [
  'sales',
  'purchases',
  'sales-summary',
  'purchases-summary',
  'receipts',
  'f29',
  'rut-list',
  'registry',
] as const;

export type FileKind = (typeof FILE_KINDS)[number];

export const FILE_KIND_LABELS: Record<FileKind, string> = {
  sales: 'Registro de ventas',
  purchases: 'Registro de compras',
  'sales-summary': 'Resumen de ventas',
  'purchases-summary': 'Resumen de compras',
  receipts: 'Detalle de boletas',
  f29: 'Formulario 29',
  'rut-list': 'Lista de RUT',
  registry: 'Nómina del SII',
};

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
