import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import { documentTypeName, isReceipt } from '../../../lib/domain/document-types.ts';
import { rutFromBody } from '../../../lib/domain/rut.ts';
import { PurchaseUse } from '../records/rcv/documents.ts';
import type { DetailBook, InventedDocument, TypeTotals } from './model.ts';

/** `04/05/2026`. */
export const siiDate = (date: CalendarDate): string => `${date.slice(8)}/${date.slice(5, 7)}/${date.slice(0, 4)}`;

export const csvText = (header: string, rows: readonly string[]): string => `${[header].concat(rows).join('\n')}\n`;

const SALES_HEADER =
  'Nro;Tipo Doc;Tipo Venta;Rut cliente;Razon Social;Folio;Fecha Docto;Fecha Recepcion;Fecha Acuse Recibo;' +
  'Fecha Reclamo;Monto Exento;Monto Neto;Monto IVA;Monto total;IVA Retenido Total;IVA Retenido Parcial;' +
  'IVA no retenido;IVA propio;IVA Terceros;RUT Emisor Liquid. Factura;Neto Comision Liquid. Factura;' +
  'Exento Comision Liquid. Factura;IVA Comision Liquid. Factura;IVA fuera de plazo;Tipo Docto. Referencia;' +
  'Folio Docto. Referencia;Num. Ident. Receptor Extranjero;Nacionalidad Receptor Extranjero;' +
  'Credito empresa constructora;Impto. Zona Franca (Ley 18211);Garantia Dep. Envases;Indicador Venta sin Costo;' +
  'Indicador Servicio Periodico;Monto No facturable;Total Monto Periodo;Venta Pasajes Transporte Nacional;' +
  'Venta Pasajes Transporte Internacional;Numero Interno;Codigo Sucursal;NCE o NDE sobre Fact. de Compra;' +
  'Codigo Otro Imp.;Valor Otro Imp.;Tasa Otro Imp.';

/** What sets each state's layout apart: its column after the date of reception, and the three tobacco columns. */
const PURCHASE_LAYOUTS = {
  purchases: { reply: 'Fecha Acuse;', tobacco: 'Tabacos Puros;Tabacos Cigarrillos;Tabacos Elaborados;' },
  'purchases-pending': { reply: '', tobacco: '' },
  'purchases-claimed': { reply: 'Fecha Reclamo;', tobacco: '' },
  'purchases-excluded': { reply: 'Fecha Acuse;', tobacco: '' },
};

const opening = (document: InventedDocument, index: number, use: string): string =>
  `${index + 1};${document.type};${use};${document.rut};${document.name};${document.folio};` +
  `${siiDate(document.date)};${siiDate(document.receivedOn)} 11:${10 + (index % 50)}:00;`;

const USES: Record<number, string> = {
  [PurchaseUse.Supermarket]: 'Supermercado',
  [PurchaseUse.FixedAsset]: 'Activo Fijo',
  [PurchaseUse.CommonUse]: 'IVA Uso Comun',
  [PurchaseUse.NoCredit]: 'IVA no Recuperable',
};

/** The last three columns, and the separator that ends the row. */
function otherTax({ taxes, net }: InventedDocument): string {
  const [tax] = taxes ?? [];
  return tax ? `${tax.code};${tax.amount};${Math.round((1000 * tax.amount) / net) / 10};` : ';;;';
}

function salesRow(sale: InventedDocument, index: number): string {
  const { retainedVat = 0, partlyRetainedVat = 0, thirdPartyVat = 0, settlementIssuer } = sale;
  const retention = `${retainedVat - partlyRetainedVat};${partlyRetainedVat};${retainedVat && sale.vat - retainedVat}`;
  const settlement = `${settlementIssuer ? rutFromBody(settlementIssuer) : '-'};${sale.commissionNet ?? 0};0;${sale.commissionVat ?? 0}`;
  return (
    `${opening(sale, index, sale.saleCategory ? 'Activo Fijo' : 'Del Giro')};;${sale.exempt};${sale.net};${sale.vat};${sale.total};` +
    `${retention};0;${thirdPartyVat};${settlement};${sale.lateVat ?? 0};` +
    `${sale.referenceType || ''};${sale.referenceFolio};;;0;;0;2;0;0;0;;;;0;;${otherTax(sale)}`
  );
}

/** A register's detail as the SII writes it: each row, unlike the header, ends in a separator. */
export function registerCsv(book: DetailBook, documents: readonly InventedDocument[]): string {
  if (book === 'sales') return csvText(SALES_HEADER, documents.map(salesRow));
  const { reply, tobacco } = PURCHASE_LAYOUTS[book];
  const header =
    `Nro;Tipo Doc;Tipo Compra;RUT Proveedor;Razon Social;Folio;Fecha Docto;Fecha Recepcion;${reply}Monto Exento;` +
    'Monto Neto;Monto IVA Recuperable;Monto Iva No Recuperable;Codigo IVA No Rec.;Monto Total;' +
    `Monto Neto Activo Fijo;IVA Activo Fijo;IVA uso Comun;Impto. Sin Derecho a Credito;IVA No Retenido;${tobacco}` +
    'NCE o NDE sobre Fact. de Compra;Codigo Otro Impuesto;Valor Otro Impuesto;Tasa Otro Impuesto';
  const use = book === 'purchases-excluded' ? 'No Corresp. Incluir' : 'Del Giro';
  const rows = documents.map((purchase, index) => {
    const repliedAt = book === 'purchases-claimed' ? `${siiDate(purchase.receivedOn)} 18:00:00` : '';
    return (
      `${opening(purchase, index, USES[purchase.purchaseUse ?? 0] ?? use)}${reply && `${repliedAt};`}${purchase.exempt};${purchase.net};${purchase.vat};` +
      `${purchase.nonRecoverableVat ? `${purchase.nonRecoverableVat};1` : ';'};` +
      `${purchase.total};${purchase.fixedAssetNet ?? ''};${purchase.fixedAssetVat ?? ''};${purchase.commonUseVat ?? ''};;0;` +
      `${tobacco && ';;;'}0;${otherTax(purchase)}`
    );
  });
  return csvText(header, rows);
}

function summaryLabel(type: number): string {
  if (type === 48) return 'Total mes Comprobantes Pago Electrónico(48)';
  return isReceipt(type) ? `Total Oper. del mes Boleta Electr.(${type})` : `${documentTypeName(type)}(${type})`;
}

export function summaryCsv(book: 'sales' | 'purchases', rows: readonly TypeTotals[]): string {
  const vatColumns = book === 'sales' ? 'Monto IVA' : 'IVA Recuperable;IVA Uso Comun;IVA No Recuperable';
  return csvText(
    `Tipo Documento;Total Documentos;Monto Exento;Monto Neto;${vatColumns};Monto Total`,
    rows.map(
      ({ type, count, exempt, net, vat, total, commonUseVat = 0, nonRecoverableVat = 0 }) =>
        `${summaryLabel(type)};${count};${exempt};${net};${vat};${book === 'sales' ? '' : `${commonUseVat};${nonRecoverableVat};`}${total}`,
    ),
  );
}
