const NAMES: Record<number, string> = {
  29: 'Factura de inicio',
  30: 'Factura',
  32: 'Factura exenta',
  33: 'Factura electrónica',
  34: 'Factura exenta electrónica',
  35: 'Boleta',
  38: 'Boleta exenta',
  39: 'Boleta electrónica',
  40: 'Liquidación-factura',
  41: 'Boleta exenta electrónica',
  43: 'Liquidación-factura electrónica',
  45: 'Factura de compra',
  46: 'Factura de compra electrónica',
  48: 'Comprobante de pago electrónico',
  55: 'Nota de débito',
  56: 'Nota de débito electrónica',
  60: 'Nota de crédito',
  61: 'Nota de crédito electrónica',
  101: 'Factura de exportación',
  104: 'Nota de débito de exportación',
  106: 'Nota de crédito de exportación',
  110: 'Factura de exportación electrónica',
  111: 'Nota de débito de exportación electrónica',
  112: 'Nota de crédito de exportación electrónica',
  914: 'Declaración de ingreso',
};

export const documentTypeName = (type: number): string => NAMES[type] ?? `Documento tipo ${type}`;

export const isCreditNote = (type: number): boolean => type === 61 || type === 60 || type === 106 || type === 112;

/** The SII lists credit notes as positive amounts. */
export const signOf = (type: number): 1 | -1 => (isCreditNote(type) ? -1 : 1);

/** Boletas and payment vouchers, which the sales register shows only in its summary. */
export const isReceipt = (type: number): boolean =>
  type === 39 || type === 48 || type === 41 || type === 35 || type === 38;

export const isKnownDocumentType = (type: number): boolean => type in NAMES;

export const DOCUMENT_TYPES = Object.keys(NAMES).map(Number);
