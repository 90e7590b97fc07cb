// Invented rows under the SII's headers.

const PURCHASES_START = 'Nro;Tipo Doc;Tipo Compra;RUT Proveedor;Razon Social;Folio;Fecha Docto;Fecha Recepcion';
const PURCHASES_AMOUNTS =
  'Monto Exento;Monto Neto;Monto IVA Recuperable;Monto Iva No Recuperable;Codigo IVA No Rec.;Monto Total;Monto Neto Activo Fijo;IVA Activo Fijo;IVA uso Comun;Impto. Sin Derecho a Credito;IVA No Retenido';
const PURCHASES_END = 'NCE o NDE sobre Fact. de Compra;Codigo Otro Impuesto;Valor Otro Impuesto;Tasa Otro Impuesto';

export const HEADERS = {
  purchases: `${PURCHASES_START};Fecha Acuse;${PURCHASES_AMOUNTS};Tabacos Puros;Tabacos Cigarrillos;Tabacos Elaborados;${PURCHASES_END}`,
  'purchases-excluded': `${PURCHASES_START};Fecha Acuse;${PURCHASES_AMOUNTS};${PURCHASES_END}`,
  'purchases-claimed': `${PURCHASES_START};Fecha Reclamo;${PURCHASES_AMOUNTS};${PURCHASES_END}`,
  'purchases-pending': `${PURCHASES_START};${PURCHASES_AMOUNTS};${PURCHASES_END}`,
  sales:
    'Nro;Tipo Doc;Tipo Venta;Rut cliente;Razon Social;Folio;Fecha Docto;Fecha Recepcion;Fecha Acuse Recibo;Fecha Reclamo;Monto Exento;Monto Neto;Monto IVA;Monto total;IVA Retenido Total;IVA Retenido Parcial;IVA no retenido;IVA propio;IVA Terceros;RUT Emisor Liquid. Factura;Neto Comision Liquid. Factura;Exento Comision Liquid. Factura;IVA Comision Liquid. Factura;IVA fuera de plazo;Tipo Docto. Referencia;Folio Docto. Referencia;Num. Ident. Receptor Extranjero;Nacionalidad Receptor Extranjero;Credito empresa constructora;Impto. Zona Franca (Ley 18211);Garantia Dep. Envases;Indicador Venta sin Costo;Indicador Servicio Periodico;Monto No facturable;Total Monto Periodo;Venta Pasajes Transporte Nacional;Venta Pasajes Transporte Internacional;Numero Interno;Codigo Sucursal;NCE o NDE sobre Fact. de Compra;Codigo Otro Imp.;Valor Otro Imp.;Tasa Otro Imp.',
};

/** Each field's heading in the sales and purchases files. */
const HEADINGS = {
  number: /^Nro$/,
  type: /^Tipo Doc$/,
  use: /^Tipo (Compra|Venta)$/,
  rut: /^(Rut cliente|RUT Proveedor)$/,
  name: /^Razon Social$/,
  folio: /^Folio$/,
  date: /^Fecha Docto$/,
  receivedOn: /^Fecha Recepcion$/,
  claimedOn: /^Fecha Reclamo$/,
  exempt: /^Monto Exento$/,
  net: /^Monto Neto$/,
  vat: /^Monto IVA( Recuperable)?$/,
  total: /^Monto total$/i,
  nonRecoverable: /^Monto Iva No Recuperable$/,
  commonUse: /^IVA uso Comun$/,
  retained: /^IVA Retenido Total$/,
  retainedPart: /^IVA Retenido Parcial$/,
  notRetained: /^IVA no retenido$/i,
  thirdParty: /^IVA Terceros$/,
  issuer: /^RUT Emisor Liquid/,
  commissionNet: /^Neto Comision/,
  commissionExempt: /^Exento Comision/,
  commissionVat: /^IVA Comision/,
  lateVat: /^IVA fuera de plazo$/,
  fixedAssetNet: /^Monto Neto Activo Fijo$/,
  fixedAssetVat: /^IVA Activo Fijo$/,
  referenceType: /^Tipo Docto. Referencia$/,
  referenceFolio: /^Folio Docto. Referencia$/,
  taxCode: /^Codigo Otro Imp/,
  tax: /^Valor Otro Imp/,
};

export type Cells = Partial<Record<keyof typeof HEADINGS, string | number>>;

const ORDINARY: Cells = {
  type: 33,
  use: 'Del Giro',
  rut: '77900100-8',
  name: 'Maderas El Lingue SpA',
  date: '14/05/2026',
  receivedOn: '15/05/2026 09:30:00',
  exempt: 0,
  net: 27_000,
  vat: 5130,
  total: 32_130,
  notRetained: 0,
};

export const NO_AMOUNTS: Cells = { exempt: '', net: '', vat: '', total: '', notRetained: '' };

export const furtherTax = (cells: Cells): Cells => ({ ...NO_AMOUNTS, number: '', receivedOn: '', ...cells });

/** The header and a row for each of `rows`, which are ordinary invoices but for what they say. */
export function tableOf(book: keyof typeof HEADERS, rows: Cells[]): string[][] {
  const headings = HEADERS[book].split(';');
  const fields = headings.map((heading) => Object.entries(HEADINGS).find(([, pattern]) => pattern.test(heading))?.[0]);
  const filled = rows.map(
    (row, at) => ({ ...ORDINARY, number: at + 1, folio: 100 + at, ...row }) as Record<string, unknown>,
  );
  return [headings, ...filled.map((row) => fields.map((field) => String(row[field ?? ''] ?? '')))];
}

/** As the SII writes it: rows end with a separator, and the header does not. */
export const linesFor = (book: keyof typeof HEADERS, rows: Cells[]): string[] =>
  tableOf(book, rows).map((cells, at) => cells.join(';') + (at > 0 ? ';' : ''));

export const sales = (...rows: Cells[]) => linesFor('sales', rows);
export const purchases = (...rows: Cells[]) => linesFor('purchases', rows);

export const SALES_SUMMARY = [
  'Tipo Documento;Total Documentos;Monto Exento;Monto Neto;Monto IVA;Monto Total',
  'Factura Electrónica(33);2;0;54000;10260;64260',
  'Total Oper. del mes Boleta Electr.(39);410;0;1000000;190000;1190000',
  'Nota de Crédito Electrónica(61);1;0;10000;1900;11900',
];

export const F29_TABLE = [
  'RUT;Periodo;Folio;Fecha Presentacion;Codigo;Valor',
  '76900101-8;2026-04;;;SIN DECLARACION;',
  '76900101-8;2026-05;8100000001;18/06/2026;502;190000',
  '76900101-8;2026-05;8100000001;18/06/2026;538;190000',
  '76900101-8;2026-05;8100000001;18/06/2026;89;190000',
  '76900101-8;2026-05;8100000001;18/06/2026;115;0.25',
];

export const NAMES_LIST = [
  'RUT\tDV\tCOD_SUBTIPO\tRAZON_SOCIAL\tFECHA_INICIO_VIG\tFECHA_TG_VIG',
  '77900100\t8\t212\t"EL LINGUE" SPA\t03-05-2012\t31-03-2026',
  '76900101\t8\t211\tVIÑA ÑIRRE LIMITADA\t01-02-2019\t',
  '76900100\tK\t211\tAJENA SPA\t01-02-2019\t',
];
