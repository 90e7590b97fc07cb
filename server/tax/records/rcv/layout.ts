import type { Rut } from '../../../../lib/domain/rut.ts';
import { Unreadable } from '../../formats/problems.ts';
import { type Columns, columnsOf, type Header, headingsVerdict, perHeadings } from '../../formats/table/header.ts';
import { type FileName, sideNamedIn } from '../file-name.ts';
import {
  HEADINGS,
  isAnnulledHeading,
  isOtherAmountHeading,
  isRegisterHeading,
  isRemarkHeading,
  isStateHeading,
  LUMPED_TAX_HEADINGS,
  PARTY_HEADINGS,
} from './headings.ts';
import { type PartyColumns, taxpayerAmong } from './parties.ts';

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
  retained: 22,
  notRetained: 23,
  thirdPartyVat: 24,
  commissionNet: 25,
  commissionExempt: 26,
  commissionVat: 27,
  lateVat: 28,
  fixedAssetVat: 29,
  fixedAssetNet: 30,
  otherTax: 31,
} as const;

export type Field = keyof typeof Slot;

export const FIELDS = Object.keys(Slot) as Field[];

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

type SideHeadings = [Side, RegExp][];

/** The SII's own, which outrank the file's name. */
const SIDE_HEADINGS: SideHeadings = [
  ['purchases', /^(rutproveedor|tipocompra|(monto)?ivarecuperable)$/],
  ['sales', /^(rutcliente|tipoventa|ivaretenidototal|fechaacuserecibo)$/],
  ['receipts', /^(indicadorservicio|fechavenc)$/],
];

const SIDE_HINTS: SideHeadings = [
  ['purchases', /proveedor|ivanorec|usocomun|ivacredito|ivacf|activofijo/],
  ['sales', /cliente|ivadebito|ivadf|ivaret(total|parcial)|ivapropio|ivaterceros|ivafuera/],
];

export interface RegisterLayout {
  header: Header;
  /** `rut`, `checkDigit` and `name` are the counterparty's. */
  columns: Columns<Field>;
  side: Side;
  /** The type of every row, where no column gives it. */
  fixedType: number;
  /** A row with fewer cells was cut short. */
  leastCells: number;
  /** Where a book names both parties: the taxpayer, and the columns that it is usually in. */
  own: { rut: Rut | null; columns: PartyColumns } | null;
  /** A second column for the type, such as its name beside its code. */
  typeName: number;
  annulledColumns: number[];
  stateColumns: number[];
  remarkColumns: number[];
  otherAmountColumns: number[];
  /** The column read as IVA holds every tax. */
  lumpsTaxes: boolean;
  /** It has columns that only the SII's own download has, so its rows are documents as they were issued. */
  fromSii: boolean;
  fetched: boolean;
}

const columnsIn = perHeadings((keys) => {
  const [issuer, receiver] = [columnsOf(PARTY_HEADINGS.issuer, keys), columnsOf(PARTY_HEADINGS.receiver, keys)];
  const columns: Columns<Field> = columnsOf(HEADINGS, keys);
  const lacking = REQUIRED_FIELDS.filter(
    (field) => columns[field] < 0 && (field !== 'rut' || Math.max(issuer.rut, receiver.rut) < 0),
  );
  const where = (test: (key: string) => boolean): number[] =>
    keys.flatMap((key, column) => (test(key) ? [column] : []));
  const others = {
    annulledColumns: where(isAnnulledHeading),
    stateColumns: where(isStateHeading),
    remarkColumns: where(isRemarkHeading),
    otherAmountColumns: where(isOtherAmountHeading),
  };
  return { columns, issuer, receiver, lacking, others };
});

/** Also true for a register that lacks a column or two, which deserves a message that names them. */
export function isRegisterHeader(keys: string[]): boolean {
  if (keys.length < 4) return false;
  const { lacking } = columnsIn(keys);
  return lacking.length <= 2 && !(lacking.includes('net') && lacking.includes('vat'));
}

const sideBy = (headings: SideHeadings, keys: string[]): Side | undefined =>
  headings.find(([, heading]) => keys.some((key) => heading.test(key)))?.[0];

function statedSide({ keys, rows }: Header, name: FileName, bothParties: boolean): Side | null {
  const telling = bothParties ? keys.filter((key) => !/rut|cliente|proveedor/.test(key)) : keys;
  const title = () =>
    rows.text
      .toString('utf8', 0, rows.position)
      .replace(/[^\r\n]*[\r\n]*$/, '')
      .toUpperCase();
  const bySii = sideBy(SIDE_HEADINGS, telling);
  // Software writes a due date in any book, so it does not outrank the name.
  if (bySii === 'receipts' && !keys.includes('indicadorservicio') && name.side) return name.side;
  return bySii ?? name.side ?? sideBy(SIDE_HINTS, telling) ?? sideNamedIn(title());
}

const noSide = (): Unreadable =>
  new Unreadable(
    'ambiguous',
    'no dice si es de ventas o de compras. Agrega VENTAS o COMPRAS a su nombre, o titula la columna del RUT «Rut cliente» o «RUT Proveedor».',
  );

/** Settles the side, and with it which columns are the counterparty's. */
function placeParties(header: Header, name: FileName, found: ReturnType<typeof columnsIn>) {
  const { columns, issuer, receiver } = found;
  const bothParties = issuer.rut >= 0 && receiver.rut >= 0;
  const stated = statedSide(header, name, bothParties);
  const taxpayer = bothParties ? taxpayerAmong(header, { issuer, receiver, type: columns.type }, name.rut) : null;
  const onlyReceiver = !bothParties && header.keys.includes('rutreceptor');
  const side = stated ?? taxpayer?.side ?? (onlyReceiver ? 'receipts' : null);
  if (!side) throw noSide();
  const [own, other] = side === 'purchases' ? [receiver, issuer] : [issuer, receiver];
  const pick = (field: keyof PartyColumns) => [other[field], columns[field]].find((column) => column >= 0) ?? -1;
  const counterparty = { rut: pick('rut'), checkDigit: pick('checkDigit'), name: pick('name') };
  // A lone column holds the counterparty, whatever it is called.
  if (counterparty.rut < 0) counterparty.rut = own.rut;
  if (counterparty.name < 0 && !bothParties) counterparty.name = own.name;
  return {
    side,
    columns: { ...columns, ...counterparty },
    own: bothParties ? { rut: taxpayer?.rut ?? null, columns: own } : null,
  };
}

export function registerLayout(header: Header, name: FileName): RegisterLayout {
  const { keys, line } = header;
  const found = columnsIn(keys);
  if (found.lacking.length > 0)
    throw new Unreadable(
      'unknown-kind',
      `parece un registro de compras o ventas, pero a su encabezado (línea ${line}) le falta ${found.lacking.map((field) => `«${REQUIRED[field]}»`).join(' y ')}. ${headingsVerdict(header.cells, isRegisterHeading)}`,
    );
  const { side, columns, own } = placeParties(header, name, found);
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
    side,
    own,
    fixedType: columns.type < 0 ? (name.onlyType ?? 0) : 0,
    leastCells: 1 + Math.max(columns.type, ...REQUIRED_FIELDS.map((field) => columns[field])),
    typeName: keys.findIndex((key, column) => column !== columns.type && HEADINGS.type.includes(key)),
    ...found.others,
    lumpsTaxes: LUMPED_TAX_HEADINGS.includes(keys[columns.vat] ?? ''),
    fetched: name.fetched ?? false,
    fromSii: keys.includes('nceondesobrefactdecompra') || keys.includes('indicadorservicio'),
  };
}

/** Part of a buffer of UTF-8. */
export class TextSpan {
  bytes: Uint8Array = new Uint8Array(0);
  start = 0;
  end = 0;

  point(bytes: Uint8Array, start: number, end: number): void {
    this.bytes = bytes;
    this.start = start;
    this.end = end;
  }

  hold(text: string): void {
    const bytes = Buffer.from(text);
    this.point(bytes, 0, bytes.length);
  }
}

/** The row being read. One is reused for a whole file, so that a clean row allocates nothing. */
export class RegisterRow {
  /** By `Slot`; a blank cell is 0. */
  readonly values = new Float64Array(FIELDS.length);
  readonly name = new TextSpan();
  readonly referenceFolio = new TextSpan();
  line = 0;
  /** Where the amounts do not plainly add up: the sum of those in columns that are not read. Else null. */
  unreadAmounts: number | null = null;
}
