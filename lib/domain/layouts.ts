/** The columns of a book that an analyst can point out. */
export const LAYOUT_FIELDS = {
  type: 'Tipo de documento',
  folio: 'Folio',
  date: 'Fecha',
  rut: 'RUT',
  checkDigit: 'Dígito verificador',
  name: 'Razón social',
  exempt: 'Exento',
  net: 'Neto',
  vat: 'IVA',
  nonRecoverableVat: 'IVA no recuperable',
  commonUseVat: 'IVA de uso común',
  retained: 'IVA retenido',
  otherTax: 'Otros impuestos',
  total: 'Total',
};

/** The code that is taught for a book with no column or titles of types, all of whose rows are of one. */
export const EVERY_ROW = '(todo el libro)';

export type LayoutField = keyof typeof LAYOUT_FIELDS;
