import { DOCUMENT_TYPES, documentTypeName } from '../../../../lib/domain/document-types.ts';
import { headingKey } from '../../formats/table/header.ts';
import { CellFault, readWhole } from '../../formats/table/numbers.ts';
import { PurchaseUse } from './documents.ts';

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

/** In the SII's table of other taxes: 15 is IVA retained in whole, and the rest are the retentions by product. */
const RETENTION_CODES = new Set([
  15, 30, 31, 32, 33, 34, 36, 37, 38, 39, 41, 47, 48, 301, 321, 331, 341, 361, 371, 481,
]);

export const isRetentionCode = (code: number): boolean => RETENTION_CODES.has(code);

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
  const rounding = 2;
  return leftOut > rounding && leftOut <= vat + rounding ? Math.min(leftOut, vat) : 0;
}
