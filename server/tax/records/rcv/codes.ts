import { DOCUMENT_TYPES, documentTypeName } from '../../../../lib/domain/document-types.ts';
import { headingKey } from '../../formats/table/header.ts';
import { CellFault, readWhole } from '../../formats/table/numbers.ts';
import { PurchaseUse, SaleCategory } from './documents.ts';

const NOT_A_TYPE = new CellFault('no es un tipo de documento');

const TYPES_BY_NAME = new Map([
  ...DOCUMENT_TYPES.map((type) => [headingKey(documentTypeName(type)), type] as const),
  ['facturanoafectaoexentaelectronica', 34],
]);

export const isTypeCode = (code: number): boolean => code > 9 && code < 1000;

/** `33`, `Factura Electrónica(33)`, `33 - Factura`, or the name alone. */
export function readDocumentType(cell: string): number | CellFault {
  const code = /\(\s*(\d{2,3})\s*\)|^(\d{2,3})[\s:-]+\p{L}/u.exec(cell);
  const whole = readWhole(code?.[1] ?? code?.[2] ?? cell);
  const type = whole instanceof CellFault ? (TYPES_BY_NAME.get(headingKey(cell)) ?? 0) : whole;
  return isTypeCode(type) ? type : NOT_A_TYPE;
}

const USES: [RegExp, number][] = [
  [/inclu|^7$/, PurchaseUse.Excluded],
  [/norecup|sinderecho|^6$/, PurchaseUse.NoCredit],
  [/comun|^5$/, PurchaseUse.CommonUse],
  [/activo|^4$/, PurchaseUse.FixedAsset],
  [/raiz|raices|^3$/, PurchaseUse.RealEstate],
  [/superm|^2$/, PurchaseUse.Supermarket],
  [/giro|^1$/, PurchaseUse.Business],
];

export function readPurchaseUse(cell: string): number {
  const key = headingKey(cell);
  return USES.find(([pattern]) => pattern.test(key))?.[1] ?? 0;
}

/** As a number, it is the DTE's `TpoTranVenta`. */
const CATEGORIES: [RegExp, number][] = [
  [/raiz|raices|^3$/, SaleCategory.RealEstate],
  [/activo|^2$/, SaleCategory.FixedAsset],
  [/^(ventas?)?(del)?giro$|^1$/, SaleCategory.Business],
];

export function readSaleCategory(cell: string): number {
  const key = headingKey(cell);
  return CATEGORIES.find(([pattern]) => pattern.test(key))?.[1] ?? 0;
}

/** In the SII's table of other taxes, 15 and 16 are the general retentions, and the rest are by product. */
const WHOLE_RETENTION_CODES = new Set([15, 31, 38, 39, 41, 47, 301, 321, 331, 341, 361, 371, 481]);
const PARTIAL_RETENTION_CODES = new Set([16, 30, 32, 33, 34, 36, 37, 48]);

export const isPartialRetentionCode = (code: number): boolean => PARTIAL_RETENTION_CODES.has(code);

export const isRetentionCode = (code: number): boolean =>
  WHOLE_RETENTION_CODES.has(code) || isPartialRetentionCode(code);

/** Pesos by which a document's amounts may be off through rounding alone. */
export const ROUNDING = 2;

/**
 * The IVA withheld on a factura de compra that lists no retention among its other taxes: what `IVA No Retenido` leaves
 * of the IVA, or else what the total leaves out. That column is 0 on every ordinary row, so a 0 alone proves nothing.
 */
export function impliedRetention(invoice: {
  vat: number;
  notRetained: number;
  beforeVat: number;
  total: number;
}): number {
  const { vat, notRetained, beforeVat, total } = invoice;
  if (notRetained > 0) return Math.max(0, vat - notRetained);
  const leftOut = beforeVat + vat - total;
  return leftOut > ROUNDING && leftOut <= vat + ROUNDING ? Math.min(leftOut, vat) : 0;
}
