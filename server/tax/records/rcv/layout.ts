import type { TaughtLayout } from '../../../../lib/contracts/layouts.ts';
import { documentTypeName, isCreditNote } from '../../../../lib/domain/document-types.ts';
import { EVERY_ROW, LAYOUT_FIELDS } from '../../../../lib/domain/layouts.ts';
import type { Rut } from '../../../../lib/domain/rut.ts';
import { Unreadable } from '../../formats/problems.ts';
import {
  type Columns,
  columnsOf,
  type Header,
  headingsVerdict,
  isFootnote,
  isTotalsLabel,
  keysOf,
  perHeadings,
  repeatsHeader,
  rowsAbove,
  rowsAhead,
  runsInOrder,
  titleOf,
} from '../../formats/table/header.ts';
import { readWhole } from '../../formats/table/numbers.ts';
import { type FileName, sideNamedIn } from '../file-name.ts';
import { COMMERCIAL_PAPER, isSiiType, readDocumentType, sectionTitle } from './codes.ts';
import {
  FOLIO_STAND_INS,
  HEADINGS,
  isAnnulledHeading,
  isOtherAmountHeading,
  isRegisterHeading,
  isRemarkHeading,
  isStateHeading,
  LUMPED_TAX_HEADINGS,
  PARTY_HEADINGS,
  SII_HEADINGS,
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
  /** In a book grouped by type, the title of its first section. */
  firstSection: string | null;
  /** The types that an analyst gave the program's own codes. */
  taughtTypes: Map<string, number>;
  /** It comes from other software, and so is the taxpayer's own book. */
  isOwnBook: boolean;
  /** A row with fewer cells was cut short. */
  leastCells: number;
  /** Where a book names both parties: the taxpayer, and the columns that it is usually in. */
  own: { rut: Rut | null; columns: PartyColumns } | null;
  /** A second column for the type, such as its name beside its code. */
  typeName: number;
  /** Where each row says `Compra` or `Venta`, or -1. */
  sideColumn: number;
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
  const where = (test: (key: string) => boolean): number[] =>
    keys.flatMap((key, column) => (test(key) ? [column] : []));
  const others = {
    annulledColumns: where(isAnnulledHeading),
    stateColumns: where(isStateHeading),
    remarkColumns: where(isRemarkHeading),
    otherAmountColumns: where(isOtherAmountHeading),
  };
  return { columns, issuer, receiver, others };
});

type FoundColumns = ReturnType<typeof columnsIn>;

const lackingIn = ({ columns, issuer, receiver }: FoundColumns) =>
  REQUIRED_FIELDS.filter((field) => columns[field] < 0 && (field !== 'rut' || Math.max(issuer.rut, receiver.rut) < 0));

const SAMPLED_ROWS = 40;

const sampleOf = (header: Header): string[][] =>
  rowsAhead(header, SAMPLED_ROWS).filter(
    (cells) =>
      cells.filter(Boolean).length >= REQUIRED_FIELDS.length - 1 &&
      !cells.some(isTotalsLabel) &&
      !repeatsHeader(header, cells),
  );

const hasSiisColumns = (keys: string[]): boolean =>
  keys.includes('nceondesobrefactdecompra') || keys.includes('indicadorservicio');

/** `% IVA` is a rate, though it has the letters of `IVA`. */
const keysWithoutRates = ({ keys, cells }: Header): string[] =>
  keys.map((key, column) => (/^\D*%\D*$/.test(cells[column] ?? '') ? `tasa${key}` : key));

/** A program may head its types and its folios with any word, and number its own rows under `Folio`, so their cells tell them. */
export function columnsByContent(header: Header): FoundColumns {
  const { keys } = header;
  if (hasSiisColumns(keys)) return columnsIn(keys);
  const found = columnsIn(keysWithoutRates(header));
  const [columns, sample] = [{ ...found.columns }, sampleOf(header)];
  const isFree = (column: number) => column === columns.number || !Object.values(columns).includes(column);
  const holdsTypes = (key: string, column: number) =>
    !/ref|indic|sucursal|cuenta|imp|glosa|obs|detalle|descrip/.test(key) &&
    sample.filter((cells) => {
      const cell = cells[column] ?? '';
      return (/\p{L}/u.test(cell) || /tipo|dte|^td$|clase/.test(key)) && isSiiType(readDocumentType(cell));
    }).length >
      sample.length / 2;
  if (columns.type < 0 || (keys[columns.type] === 'tipo' && !holdsTypes('tipo', columns.type))) {
    const other = keys.findIndex((key, column) => isFree(column) && holdsTypes(key, column));
    if (other >= 0) columns.type = other;
  }
  const holdsFolios = (column: number) => {
    const numbers = sample.map((cells) => readWhole(cells[column] ?? '')).filter((each) => typeof each === 'number');
    const outrunsRows = numbers[0] !== 1 && numbers.some((number, at) => number > at + 1);
    return column >= 0 && isFree(column) && outrunsRows && numbers.length > sample.length / 2;
  };
  if (columns.folio < 0 || (sample[0]?.[columns.folio] === '1' && runsInOrder(sample, columns.folio))) {
    const headings = columns.folio < 0 ? FOLIO_STAND_INS : HEADINGS.folio;
    const others = headings.map((key) => keys.indexOf(key)).filter(holdsFolios);
    columns.folio = others.find((column) => !runsInOrder(sample, column)) ?? others[0] ?? columns.folio;
  }
  // An empty month has no cells to tell by, and none to misread.
  if (rowsAhead(header, 2).every(isFootnote)) {
    if (columns.type < 0) columns.type = keys.indexOf('documento');
    if (columns.folio < 0) columns.folio = keys.findIndex((key, at) => FOLIO_STAND_INS.includes(key) && isFree(at));
  }
  if (columns.number === columns.folio) columns.number = -1;
  return { ...found, columns };
}

/** What tells a taught layout again. */
export const signatureOf = (headings: string[]): string => keysOf(headings).join('|').replace(/\|+$/, '');

export const layoutTaught = ({ layouts = [] }: Pick<FileName, 'layouts'>, cells: string[]): TaughtLayout | undefined =>
  layouts.find(({ headings }) => signatureOf(headings) === signatureOf(cells));

function columnsTaught({ keys }: Header, taught: TaughtLayout): FoundColumns {
  const given = Object.values(taught.columns);
  const found = columnsIn(keys.map((key, column) => (given.includes(column) ? '' : key)));
  const unset = Object.fromEntries(Object.keys(LAYOUT_FIELDS).map((field) => [field, -1]));
  const nobody = columnsOf(PARTY_HEADINGS.issuer, []);
  return { ...found, issuer: nobody, receiver: nobody, columns: { ...found.columns, ...unset, ...taught.columns } };
}

/** Also true for a register that lacks a column or two, which deserves a message that names them. */
export function isRegisterHeader(keys: string[]): boolean {
  if (keys.length < 4) return false;
  const lacking = lackingIn(columnsIn(keys));
  return lacking.length <= 2 && !(lacking.includes('net') && lacking.includes('vat'));
}

const sideBy = (headings: SideHeadings, keys: string[]): Side | undefined =>
  headings.find(([, heading]) => keys.some((key) => heading.test(key)))?.[0];

export const sideOfHeadings = (keys: string[]): Side | undefined =>
  sideBy(SIDE_HEADINGS, keys) ?? sideBy(SIDE_HINTS, keys);

/** A title that names the book in so many words outranks the file's name. A company may be called `Ventas del Sur`. */
function sideOfTitle(header: Header): Side | null {
  const rows = rowsAbove(header).map(({ cells }) => cells.join(' ').toUpperCase());
  return sideNamedIn(
    rows.filter((row) => /(LIBRO|REGISTRO) (DE )?(VENTA|COMPRA)|^\W*(VENTA|COMPRA)S\W*$/.test(row)).join(),
  );
}

function statedSide(header: Header, name: FileName, found: FoundColumns, taught?: TaughtLayout): Side | null {
  const { keys } = header;
  const bothParties = found.issuer.rut >= 0 && found.receiver.rut >= 0;
  const titled = () => sideNamedIn(titleOf(header).toUpperCase());
  const named = () => (name.side === 'receipts' ? name.side : (sideOfTitle(header) ?? name.side));
  if (taught) return named() ?? titled() ?? taught.side;
  const telling = bothParties ? keys.filter((key) => !/rut|cliente|proveedor/.test(key)) : keys;
  const bySii = sideBy(SIDE_HEADINGS, telling);
  const byOthers = () => named() ?? sideBy(SIDE_HINTS, telling) ?? titled();
  // Software writes a due date in any book, and a customer in a book of boletas, so neither outranks the name.
  if (bySii === 'receipts' && !keys.includes('indicadorservicio'))
    return byOthers() ?? (listsInvoices(header, found) ? null : bySii);
  if (bySii === 'sales' && name.side === 'receipts' && !keys.includes('tipoventa')) return name.side;
  return bySii ?? byOthers();
}

const INVOICES = new Set<unknown>([30, 32, 33, 34]);

const listsInvoices = (header: Header, { columns }: FoundColumns): boolean =>
  !hasSiisColumns(header.keys) &&
  sampleOf(header).some((cells) => INVOICES.has(readDocumentType(cells[columns.type] ?? '')));

export const sideInCell = (cell = ''): Side | null =>
  /^compras?$/i.test(cell) ? 'purchases' : /^ventas?$/i.test(cell) ? 'sales' : null;

function sideColumnOf(header: Header): number {
  const sample = hasSiisColumns(header.keys) ? [] : sampleOf(header);
  const saysSide = (key: string, column: number) =>
    /^(tipo(de)?)?(operacion|libro|movimiento|registro|compraventa)?$/.test(key) &&
    sample.every((cells) => sideInCell(cells[column]));
  return sample.length > 0 ? header.keys.findIndex(saysSide) : -1;
}

const noSide = (): Unreadable =>
  new Unreadable(
    'ambiguous',
    'no dice si es de ventas o de compras. Agrega VENTAS o COMPRAS a su nombre, o titula la columna del RUT «Rut cliente» o «RUT Proveedor».',
  );

/** Settles the side, and with it which columns are the counterparty's. */
function placeParties(header: Header, name: FileName, found: FoundColumns, taught?: TaughtLayout) {
  const { columns, issuer, receiver } = found;
  const bothParties = issuer.rut >= 0 && receiver.rut >= 0;
  const sideColumn = sideColumnOf(header);
  const stated =
    statedSide(header, name, found, taught) ?? (sideColumn < 0 ? null : sideInCell(sampleOf(header)[0]?.[sideColumn]));
  const taxpayer = bothParties ? taxpayerAmong(header, { issuer, receiver, type: columns.type }, name.rut) : null;
  const onlyReceiver = !bothParties && header.keys.includes('rutreceptor');
  const said = stated ?? taxpayer?.side ?? (onlyReceiver ? 'receipts' : null);
  if (!said) throw noSide();
  const side = said === 'receipts' && listsInvoices(header, found) ? 'sales' : said;
  const [own, other] = side === 'purchases' ? [receiver, issuer] : [issuer, receiver];
  const pick = (field: 'rut' | 'checkDigit' | 'name') =>
    [other[field], columns[field]].find((column) => column >= 0) ?? -1;
  const counterparty = { rut: pick('rut'), checkDigit: pick('checkDigit'), name: pick('name') };
  // A lone column holds the counterparty, whatever it is called.
  if (counterparty.rut < 0) counterparty.rut = own.rut;
  if (counterparty.name < 0)
    counterparty.name =
      [other.role, ...(other.rut >= 0 ? [] : [own.name, own.role])].find((column) => column >= 0) ?? -1;
  return {
    side,
    sideColumn,
    columns: { ...columns, ...counterparty },
    own: bothParties
      ? { rut: taxpayer?.rut ?? null, columns: { ...own, name: own.name < 0 ? own.role : own.name } }
      : null,
  };
}

/** What could title a book's first section: the row under its header, and the one above. */
export const titlesAtTop = (header: Header): string[] =>
  [...rowsAhead(header, 1), rowsAbove(header).at(-1)?.cells ?? []].flatMap((cells) => sectionTitle(cells) || []);

/** A name's `_33` gives the type only to the SII's own download of one type. In any other book it would hide the credit notes. */
function typeSource(header: Header, name: FileName, isOwnBook: boolean, taught?: TaughtLayout) {
  const typeTaught = (title: string) => taught?.types.find(({ code }) => code.toUpperCase() === title.toUpperCase());
  const firstSection = titlesAtTop(header).find((title) => isSiiType(readDocumentType(title)) || typeTaught(title));
  if (name.onlyType && !isOwnBook) return { fixedType: name.onlyType, firstSection: null };
  if (firstSection) return { fixedType: 0, firstSection };
  const sole = typeTaught(EVERY_ROW)?.type;
  // A program that writes a file for each type gives them all the same headings.
  if (sole && (name.saysCreditNotes || /notas? (de )?cr[eé]d/i.test(titleOf(header))) !== isCreditNote(sole))
    throw new Unreadable(
      'ambiguous',
      `no dice el tipo de sus documentos, y su formato se enseñó como «${documentTypeName(sole)}». Para no confundir facturas con notas de crédito, agrégale una columna «Tipo Doc».`,
    );
  if (sole) return { fixedType: sole, firstSection: null };
  throw new Unreadable(
    'ambiguous',
    `no trae la columna «Tipo Doc», así que no se distinguen las facturas de las notas de crédito. ${isOwnBook ? 'Si una columna dice el tipo, titúlala así o enséñale este formato a Sereno.' : 'Descarga el detalle completo, o usa el archivo con el nombre que le dio el SII.'}`,
  );
}

export function registerLayout(header: Header, name: FileName): RegisterLayout {
  const { line } = header;
  const keys = keysWithoutRates(header);
  const taught = layoutTaught(name, header.cells);
  const found = taught ? columnsTaught(header, taught) : columnsByContent(header);
  // A boleta names no customer.
  const lacking = lackingIn(found).filter((field) => field !== 'rut' || name.side !== 'receipts');
  if (lacking.length > 0)
    throw new Unreadable(
      'unknown-kind',
      `parece un registro de compras o ventas, pero a su encabezado (línea ${line}) le falta ${lacking.map((field) => `«${REQUIRED[field]}»`).join(' y ')}. ${headingsVerdict(header.cells, isRegisterHeading)}`,
    );
  const { side, sideColumn, columns, own } = placeParties(header, name, found, taught);
  const repeated = REQUIRED_FIELDS.find(
    (field) => columns[field] >= 0 && keys.lastIndexOf(keys[columns[field]] ?? '') !== columns[field],
  );
  if (repeated && !taught)
    throw new Unreadable(
      'ambiguous',
      `tiene dos columnas «${header.cells[columns[repeated]]}» (línea ${line}). Deja solo una.`,
    );
  const fromSii = hasSiisColumns(keys);
  const isOwnBook =
    !fromSii && !name.fetched && REQUIRED_FIELDS.some((field) => !SII_HEADINGS.has(keys[columns[field]] ?? ''));
  return {
    header,
    columns,
    side,
    sideColumn,
    own,
    ...(columns.type < 0 ? typeSource(header, name, isOwnBook, taught) : { fixedType: 0, firstSection: null }),
    taughtTypes: new Map(taught?.types.map(({ code, type }) => [code.toUpperCase(), type || COMMERCIAL_PAPER])),
    isOwnBook,
    leastCells: 1 + Math.max(columns.type, ...REQUIRED_FIELDS.map((field) => columns[field])),
    typeName: keys.findIndex((key, column) => column !== columns.type && HEADINGS.type.includes(key)),
    ...found.others,
    otherAmountColumns: found.others.otherAmountColumns.filter((column) => column !== columns.vat),
    lumpsTaxes: LUMPED_TAX_HEADINGS.includes(keys[columns.vat] ?? ''),
    fetched: name.fetched ?? false,
    fromSii,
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
