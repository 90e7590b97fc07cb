import { type Columns, columnsOf, type Header } from '../../formats/table/header.ts';
import { Unreadable } from '../../formats/unreadable.ts';
import type { FileName } from '../../intake/file-name.ts';

/** A row's values by slot, as both row readers fill them. Those from `exempt` on are amounts. */
export const Slot = {
  number: 0,
  type: 1,
  rut: 2,
  checkDigit: 3,
  name: 4,
  folio: 5,
  date: 6,
  receivedOn: 7,
  purchaseUse: 8,
  saleCategory: 9,
  settlementIssuer: 10,
  referenceType: 11,
  referenceFolio: 12,
  otherTaxCode: 13,
  exempt: 14,
  net: 15,
  vat: 16,
  total: 17,
  nonRecoverableVat: 18,
  commonUseVat: 19,
  retainedWhole: 20,
  retainedPart: 21,
  notRetained: 22,
  thirdPartyVat: 23,
  commissionNet: 24,
  commissionExempt: 25,
  commissionVat: 26,
  lateVat: 27,
  fixedAssetVat: 28,
  fixedAssetNet: 29,
  otherTax: 30,
} as const;

export type Field = keyof typeof Slot;

export const FIELDS = Object.keys(Slot) as Field[];

const HEADINGS: Record<Field, string[]> = {
  number: ['nro', 'n', 'no', 'numero'],
  type: ['tipodoc', 'tipodocto', 'tipodocumento', 'tipodedocumento', 'tipodte', 'tipo'],
  rut: ['rutproveedor', 'rutcliente', 'rutreceptor', 'rutcontraparte', 'rutemisor', 'rut'],
  checkDigit: ['dv', 'digitoverificador'],
  name: ['razonsocial', 'nombre', 'proveedor', 'cliente'],
  folio: ['folio', 'nrofolio', 'nfolio', 'nofolio'],
  date: ['fechadocto', 'fechadoc', 'fechadocumento', 'fechaemision', 'fechadeemision', 'fecha'],
  receivedOn: ['fecharecepcion', 'fechaderecepcion'],
  purchaseUse: ['tipocompra'],
  saleCategory: ['tipoventa'],
  settlementIssuer: ['rutemisorliquidfactura'],
  referenceType: ['tipodoctoreferencia', 'tipodocreferencia'],
  referenceFolio: ['foliodoctoreferencia', 'foliodocreferencia'],
  otherTaxCode: ['codigootroimpuesto', 'codigootroimp'],
  exempt: ['montoexento', 'exento'],
  net: ['montoneto', 'neto'],
  vat: ['montoivarecuperable', 'ivarecuperable', 'montoiva', 'iva'],
  total: ['montototal', 'total'],
  nonRecoverableVat: ['montoivanorecuperable', 'ivanorecuperable'],
  commonUseVat: ['ivausocomun', 'montoivausocomun'],
  retainedWhole: ['ivaretenidototal'],
  retainedPart: ['ivaretenidoparcial'],
  notRetained: ['ivanoretenido'],
  thirdPartyVat: ['ivaterceros'],
  commissionNet: ['netocomisionliquidfactura'],
  commissionExempt: ['exentocomisionliquidfactura'],
  commissionVat: ['ivacomisionliquidfactura'],
  lateVat: ['ivafueradeplazo'],
  fixedAssetVat: ['ivaactivofijo', 'montoivaactivofijo'],
  fixedAssetNet: ['montonetoactivofijo', 'netoactivofijo'],
  otherTax: ['valorotroimpuesto', 'valorotroimp'],
};

const REQUIRED = {
  rut: 'RUT',
  folio: 'Folio',
  date: 'Fecha Docto',
  net: 'Monto Neto',
  vat: 'Monto IVA',
  total: 'Monto Total',
};

export const REQUIRED_FIELDS = Object.keys(REQUIRED) as (keyof typeof REQUIRED)[];

export type Side = NonNullable<FileName['side']>;

const SIDE_HEADINGS: [Side, string[]][] = [
  ['purchases', ['rutproveedor', 'tipocompra', 'montoivarecuperable', 'ivarecuperable']],
  ['sales', ['rutcliente', 'tipoventa', 'ivaretenidototal', 'fechaacuserecibo']],
  ['receipts', ['indicadorservicio', 'fechavenc']],
];

export interface RegisterLayout {
  header: Header;
  columns: Columns<Field>;
  side: Side;
  /** The type of every row, where no column gives it. */
  fixedType: number;
  /** A row with fewer cells was cut short. */
  leastCells: number;
}

/** Also true for a register that lacks a column or two, which deserves a message that names them. */
export function isRegisterHeader(keys: string[]): boolean {
  const columns = columnsOf(HEADINGS, keys);
  return REQUIRED_FIELDS.filter((field) => columns[field] >= 0).length >= 4;
}

function sideOf(keys: string[], name: FileName): Side {
  const byHeadings = SIDE_HEADINGS.find(([, headings]) => headings.some((heading) => keys.includes(heading)))?.[0];
  const side = byHeadings ?? name.side ?? (keys.includes('rutreceptor') ? 'receipts' : null);
  if (side) return side;
  throw new Unreadable(
    'ambiguous',
    'no dice si es de ventas o de compras. Titula la columna del RUT «Rut cliente» o «RUT Proveedor».',
  );
}

export function registerLayout(header: Header, name: FileName): RegisterLayout {
  const { keys, line } = header;
  const columns = columnsOf(HEADINGS, keys);
  const missing = REQUIRED_FIELDS.filter((field) => columns[field] < 0).map((field) => `«${REQUIRED[field]}»`);
  if (missing.length > 0)
    throw new Unreadable(
      'unknown-kind',
      `parece un registro de compras o ventas, pero a su encabezado (línea ${line}) le falta ${missing.join(' y ')}.`,
    );
  const repeated = REQUIRED_FIELDS.find((field) => keys.lastIndexOf(keys[columns[field]] ?? '') !== columns[field]);
  if (repeated)
    throw new Unreadable(
      'ambiguous',
      `tiene dos columnas «${header.cells[columns[repeated]]}» (línea ${line}). Deja solo una.`,
    );
  if (columns.type < 0 && !name.onlyType)
    throw new Unreadable(
      'ambiguous',
      'no trae la columna «Tipo Doc», y su nombre no dice el tipo de documento. Agrégalo al final del nombre, como en «…_33.csv», o descarga el detalle completo.',
    );
  return {
    header,
    columns,
    side: sideOf(keys, name),
    fixedType: columns.type < 0 ? (name.onlyType ?? 0) : 0,
    leastCells: 1 + Math.max(columns.type, ...REQUIRED_FIELDS.map((field) => columns[field])),
  };
}
