import { isKnownDocumentType } from '../../../../lib/domain/document-types.ts';
import { monthNamed } from '../../formats/table/dates.ts';
import { headingKey, isFootnote, isLikeARow, isTotalsLabel } from '../../formats/table/header.ts';
import { CellFault, readWhole } from '../../formats/table/numbers.ts';
import { PurchaseUse, SaleCategory } from './documents.ts';

export const NOT_A_TYPE = new CellFault('no es un tipo de documento');

/** A type that stands for any paper that is no tax document and has no code of its own. */
export const COMMERCIAL_PAPER = 801;

/** By the first pattern that fits: the code on paper, and the electronic one. */
const TYPES_BY_NAME: [RegExp, number, number][] = [
  [/^(guia|(gd|gui)(el?)?$)/, 50, 52],
  [/honorario|^bhe?$|^bolh[eo]$|^boleta.*terceros/, 70, 71],
  [
    /^(nota(de)?(venta|pedido|cobro)|cotizacion|orden(de)?|presupuesto|(factura)?proforma|nv$)/,
    COMMERCIAL_PAPER,
    COMMERCIAL_PAPER,
  ],
  [/^(nota|n)(de)?cred.*export/, 106, 112],
  [/^(nota|n)(de)?deb.*export/, 104, 111],
  [/^fact?.*export|^facexp$/, 101, 110],
  [/^(nota|n)(de)?cred|^nc(el?$|elec|$)/, 60, 61],
  [/^(nota|n)(de)?deb|^nd(el?$|elec|$)/, 55, 56],
  [/^liq(uidacion(es)?)?(de)?(fac|el$)/, 40, 43],
  [/^factura(de)?inicio/, 29, 29],
  [/^factura(electronica)?(de)?compra/, 45, 46],
  [/^fac.*(exent|noafect)|^fact?ee$/, 32, 34],
  [/^fac(t(ura)?)?((de)?venta|delgiro|afecta|manual|el|elec[a-z]*)*$/, 30, 33],
  [/^boleta.*(exent|noafect)|^bolee$/, 38, 41],
  [/^bol(eta)?(deventa|afecta|manual|el|elec[a-z]*)*$/, 35, 39],
  [/^(comprobantes?(de)?pagoelec|voucher)/, 48, 48],
  [/^(declaracion(de)?(ingreso|importacion)|din$)/, 914, 914],
];

export const isTypeCode = (code: number): boolean => code > 9 && code < 1000;

/** Guías, boletas de honorarios, and the orders and contracts that the SII numbers from 801 for references. */
export const isNoTaxDocument = (type: number): boolean =>
  [50, 52, 70, 71].includes(type) || (type >= 800 && type < 900);

/** A foreign party has no RUT: exports, and the customs' documents from 900 on. */
export const isForeignTrade = (type: number): boolean => (type > 100 && type <= 112) || type >= 900;

function typeNamed(written: string): number {
  // A section is titled in the plural.
  const [, plural = '', digits] = /^(.*?)(\d*)$/.exec(written.slice(0, 200)) ?? [];
  const key = plural.replace(/^(factura|boleta|nota)s|(afecta|exenta|manual)e?s/g, '$1$2');
  const [, paper = 0, electronic = 0] = TYPES_BY_NAME.find(([pattern]) => pattern.test(key)) ?? [];
  if (digits && [paper, electronic].includes(Number(digits))) return Number(digits);
  return /elec|^(n[cd]|fact?|bol|liq)e[el]?$/.test(key) ? electronic : paper;
}

/** `33`, `Factura Electrónica(33)`, `33 - Factura`, `DTE 33`, or the name alone. */
export function readDocumentType(cell: string): number | CellFault {
  const code = /[([]\s*(\d{2,3})\s*[)\]]|^(\d{2,3})[\s:-]+\p{L}|^(?:dte|tipo|t)\W*(\d{2,3})$/iu.exec(cell);
  const whole = readWhole(code?.[1] ?? code?.[2] ?? code?.[3] ?? cell);
  const type = whole instanceof CellFault ? typeNamed(headingKey(cell)) : whole;
  return isTypeCode(type) ? type : NOT_A_TYPE;
}

/** One that is surely a type, where a counter or a program's own numbering could be taken for one. */
export const isSiiType = (type: number | CellFault): type is number =>
  typeof type === 'number' && (isKnownDocumentType(type) || isForeignTrade(type) || isNoTaxDocument(type));

/** In a book grouped by type, what a row such as `Documento: 33` or `** NOTAS DE CRÉDITO **` names. Null for any other row. */
export function sectionTitle(cells: readonly string[]): string | null {
  const filled = cells.filter(Boolean);
  const [first = ''] = filled;
  if (filled.length > 3 || isLikeARow(filled)) return null;
  if (filled.some(isTotalsLabel)) return /\p{L}/u.test(first) && isSiiType(readDocumentType(first)) ? first : null;
  const written = filled.join(' ').slice(0, 200);
  const title = written
    .replace(/^[\s#*=_-]+|[\s*=_:-]+$/g, '')
    .replace(/^(tipo( de)?( doc\S*| dte)?|documentos?)\W+/i, '')
    .replace(/(\W+del?)?\W+(\p{L}+)(?: del?)?\W+20\d\d$/iu, (all, _, word) =>
      monthNamed(word.toLowerCase()) ? '' : all,
    );
  // The number in brackets may count the section's documents, so a name outranks it.
  const uncounted = title.replace(/\(\s*(\d+)[^)]*\)$/, ' $1');
  const named = isSiiType(typeNamed(headingKey(uncounted))) ? uncounted : title;
  const isProse = /^(\* ?\w\S*( \S+){4,}[^*]$|notas?:)/i.test(written);
  if (/^([*=_-]{2}).*\p{L}.*\1$/u.test(written) && !/^(fin|p[aá]g|contin)/i.test(title)) return named;
  return isFootnote(filled) && (isProse || !isSiiType(readDocumentType(named))) ? null : named;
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
