import { isCreditNote, isReceipt } from '../../../../lib/domain/document-types.ts';
import { checkDigitOf, formatRut, RUT_DASHES, rutBody, splitRut } from '../../../../lib/domain/rut.ts';
import { type DateOrder, NOT_A_DATE, readDate } from '../../formats/table/dates.ts';
import {
  headingKey,
  isFootnote,
  isLikeARow,
  isTotalsLabel,
  repeatsHeader,
  rowsAbove,
} from '../../formats/table/header.ts';
import {
  CellFault,
  isBlank,
  readPesos,
  readRounded,
  readWhole,
  unguarded,
  writtenRut,
} from '../../formats/table/numbers.ts';
import {
  isForeignTrade,
  isNoTaxDocument,
  isSiiType,
  readDocumentType,
  readPurchaseUse,
  readSaleCategory,
  sectionTitle,
} from './codes.ts';
import { CHECK_DIGITS, packDate } from './documents.ts';
import type { RegisterRow } from './layout.ts';
import { FIELDS, type Field, type RegisterLayout, Slot } from './layout.ts';
import { type LeftOut, markOf } from './left-out.ts';
import { bodyIn, isIssuedByEitherParty } from './parties.ts';
import { bearsVat, exceedsUsualVat, plainlyAddsUp } from './row-arithmetic.ts';

export type RowOutcome =
  /** `remark` is a fault that does not touch the document's amounts. */
  | { is: 'document'; remark?: string }
  /** With `lacksType`, its only known fault is a type that nobody has explained. */
  | { is: 'unreadable'; message: string; lacksType: boolean }
  | { is: 'left-out'; reason: LeftOut }
  /** Amounts alone, now in the row: a totals row if they are the totals. */
  | { is: 'amounts' }
  /** A row labelled as a total, whose amounts are now in the row. */
  | { is: 'totals' }
  | { is: 'other'; remark?: string };

const NOT_A_RUT = new CellFault('no es un RUT');
const NOT_A_FOLIO = new CellFault('no es un folio');
const NOT_THE_SIIS_TYPE = new CellFault('no es un tipo de documento del SII');
const NOT_ONLY_VAT = new CellFault(
  'es más que el IVA del neto: pon el IVA en una columna «IVA» y el resto en «Otros Impuestos»',
);
const HAS_DASH = new RegExp(`[${RUT_DASHES}]`);
const AMOUNTS = FIELDS.filter((field) => Slot[field] >= Slot.exempt);
const IDENTITY: Field[] = ['number', 'type', 'rut', 'folio', 'date'];
const ANY_VAT: Field[] = ['nonRecoverableVat', 'commonUseVat', 'thirdPartyVat', 'lateVat'];
const LONGEST_BODY = 999_999_999;
const MOST_SEPARATORS_IN_A_NAME = 3;
/** An English Excel makes 27.5 of `27.500`, but never a decimal as large as this. */
const LEAST_ROUNDED_TOTAL = 1000;

/** A page's titles, whatever its number. */
const wordsOf = (cells: readonly string[]): string => headingKey(cells.join()).replace(/\d/g, '');

/** Reads a register's row however it is spelled, or says what is wrong with it. */
export class LenientRowReader {
  private readonly layout: RegisterLayout;
  private readonly dates: DateOrder;
  private cells: string[] = [];
  private section: string | null;
  private readonly pageTitles: Set<string>;

  constructor(layout: RegisterLayout, dates: DateOrder) {
    this.layout = layout;
    this.dates = dates;
    this.section = layout.firstSection;
    const titles = rowsAbove(layout.header).filter(({ cells }) => !isSiiType(this.typeIn(sectionTitle(cells) ?? '')));
    this.pageTitles = new Set(titles.map(({ cells }) => wordsOf(cells)).filter(Boolean));
  }

  read(cells: string[], row: RegisterRow): RowOutcome {
    this.cells = this.withNameRejoined(cells);
    row.values.fill(0);
    const title = this.layout.columns.type < 0 && !this.section ? null : sectionTitle(cells);
    if (title && this.opensSection(title)) return { is: 'other' };
    const type = this.type();
    if (typeof type === 'number' && isNoTaxDocument(type)) return this.leftOut(row, 'no-tax-document');
    const mark = markOf(this.layout, this.cells, typeof type === 'number' ? type : 0);
    if (mark && 'reason' in mark && !repeatsHeader(this.layout.header, this.cells))
      return this.leftOut(row, mark.reason);
    const message =
      this.identify(row, type) ??
      this.misshapen() ??
      (mark && 'problem' in mark ? mark.problem : null) ??
      this.amountsFault(row) ??
      (this.layout.fetched ? null : this.vatFault(row));
    const lacksType = type instanceof CellFault && this.cell('folio') !== '';
    if (message) return this.nonDocument(row) ?? { is: 'unreadable', message, lacksType };
    row.unreadAmounts = this.layout.fetched || plainlyAddsUp(row.values) ? null : this.unreadAmounts();
    return { is: 'document', remark: this.describe(row) };
  }

  /** Its amounts are read if they can be, since the book's totals may include them. */
  private leftOut(row: RegisterRow, reason: LeftOut): RowOutcome {
    this.readAmounts(row);
    return { is: 'left-out', reason };
  }

  private cell(field: Field): string {
    return this.cells[this.layout.columns[field]] ?? '';
  }

  private fault(field: Field, fault: CellFault): string {
    return fault.about(this.layout.header.cells[this.layout.columns[field]] ?? '', this.cell(field));
  }

  /** The SII quotes nothing, so a separator inside a name pushes the folio and the date along. */
  private withNameRejoined(cells: string[]): string[] {
    const { name, folio, date } = this.layout.columns;
    if (name < 0 || folio !== name + 1 || date !== folio + 1) return cells;
    const fits = (shift: number): boolean =>
      /^\d+$/.test(cells[folio + shift] ?? '') &&
      /\d[/-]\d/.test(cells[date + shift] ?? '') &&
      !!readDate(cells[date + shift] ?? '');
    if (/\d[/-]\d/.test(cells[date] ?? '')) return cells;
    for (let shift = 1; shift <= MOST_SEPARATORS_IN_A_NAME; shift++) {
      if (readDate(cells[folio + shift - 1] ?? '') && shift > 1) break;
      if (!fits(shift) || /^\d*$/.test(cells[folio] ?? '')) continue;
      const separator = String.fromCharCode(this.layout.header.rows.separator);
      return cells.toSpliced(name, shift + 1, cells.slice(name, folio + shift).join(separator));
    }
    return cells;
  }

  /** Where a column gives each row's type, a section's title says nothing more. Where none does, any title ends the last type. */
  private opensSection(title: string): boolean {
    if (this.layout.header.rows.unterminated) return false;
    if (!this.section)
      return /\p{L}{4}/u.test(this.cells.join()) && !/\d{4}/.test(title) && isSiiType(this.typeIn(title));
    const isUnknown = !isSiiType(this.typeIn(title));
    if (
      /\d{4}|\d\.\d{3}/.test(title) ||
      (isUnknown && this.repeatsPageTitle() && !/tipo|documento/i.test(this.cells.join()))
    )
      return false;
    this.section = title;
    return true;
  }

  private repeatsPageTitle(): boolean {
    return this.pageTitles.size > 0 && !isLikeARow(this.cells) && this.pageTitles.has(wordsOf(this.cells));
  }

  private typeIn(cell: string): number | CellFault {
    return this.layout.taughtTypes.get(cell.toUpperCase()) ?? readDocumentType(unguarded(cell));
  }

  private type(): number | CellFault {
    const { fixedType, typeName, fromSii } = this.layout;
    let type = fixedType || this.typeIn(this.section ?? this.cell('type'));
    if (type instanceof CellFault && typeName >= 0) type = readDocumentType(this.cells[typeName] ?? '');
    if (type instanceof CellFault || fromSii || fixedType) return type;
    // A program may number its own papers, and one of them read as an invoice would be a false debt.
    return isSiiType(type) ? type : NOT_THE_SIIS_TYPE;
  }

  /** Puts the counterparty in its usual columns, in a book that names both parties. */
  private arrangeParties(type: number): string | null {
    const { own, columns, side } = this.layout;
    if (!own?.rut) return null;
    const taxpayer = rutBody(own.rut);
    const usual = bodyIn(this.cells, own.columns);
    if (usual === taxpayer) return null;
    if (bodyIn(this.cells, columns) !== taxpayer)
      return usual ? `Ni el emisor ni el receptor es el RUT ${formatRut(own.rut)}, de quien es el libro.` : null;
    if (!isIssuedByEitherParty(type))
      return side === 'purchases'
        ? 'El documento lo emitió el propio contribuyente: es una venta, en un libro de compras.'
        : 'El documento lo recibió el propio contribuyente: es una compra, en un libro de ventas.';
    const written = this.cells;
    this.cells = [...written];
    for (const field of ['rut', 'checkDigit', 'name'] as const)
      if (columns[field] >= 0 && own.columns[field] >= 0)
        this.cells[columns[field]] = written[own.columns[field]] ?? '';
    return null;
  }

  private identify({ values, line }: RegisterRow, type: number | CellFault): string | null {
    const date = this.dates.read(this.cell('date'), line);
    if (type instanceof CellFault) return this.section ? type.about('Sección', this.section) : this.fault('type', type);
    values[Slot.type] = type;
    const misplaced = this.arrangeParties(type);
    if (misplaced) return misplaced;

    const written = writtenRut(this.cell('rut'), this.cell('checkDigit'));
    const rut = splitRut(written.replaceAll(',', '.'));
    // With no dash, only a right check digit shows that the last digit is one.
    if (rut && rut.body <= LONGEST_BODY && (HAS_DASH.test(written) || checkDigitOf(rut.body) === rut.checkDigit)) {
      values[Slot.rut] = rut.body;
      values[Slot.checkDigit] = CHECK_DIGITS.indexOf(rut.checkDigit);
    } else if (!isForeignTrade(type) && !(isReceipt(type) && (isBlank(written) || written === '0')))
      return this.fault('rut', NOT_A_RUT);

    // Customs prints an import's number with a check digit.
    const number = type >= 900 ? this.cell('folio').replace(/(?<=\d)-[\dk]$/i, '') : this.cell('folio');
    const folio = isBlank(number) ? NOT_A_FOLIO : readWhole(number);
    if (folio instanceof CellFault) return this.fault('folio', folio);
    if (folio < 0) return this.fault('folio', NOT_A_FOLIO);
    values[Slot.folio] = folio;

    if (!date && !isBlank(this.cell('date'))) return this.fault('date', NOT_A_DATE);
    values[Slot.date] = date ? packDate(date) : 0;
    return date ? null : this.fault('date', NOT_A_DATE);
  }

  private misshapen(): string | null {
    const { header, leastCells } = this.layout;
    if (this.cells.length < leastCells) return 'La fila está cortada: le faltan columnas.';
    return this.cells.some((cell, column) => cell && column >= header.cells.length)
      ? 'La fila tiene más columnas que el encabezado, así que sus montos pueden estar corridos.'
      : null;
  }

  /** A hand-kept book works its IVA out, and leaves decimals. They are rounded where the row then adds up. */
  private amountsFault(row: RegisterRow): string | null {
    const fault = this.readAmounts(row);
    if (!fault || !this.layout.isOwnBook || this.readAmounts(row, readRounded)) return fault;
    const [total = 0, vat = 0] = [row.values[Slot.total], row.values[Slot.vat]];
    return Math.abs(total) >= LEAST_ROUNDED_TOTAL && vat !== 0 && plainlyAddsUp(row.values) ? null : fault;
  }

  private readAmounts({ values }: RegisterRow, read = readPesos): string | null {
    for (const field of [...AMOUNTS, 'otherTaxCode' as const]) {
      if (this.layout.columns[field] < 0) continue;
      const amount = read(this.cell(field));
      if (amount instanceof CellFault) return this.fault(field, amount);
      values[Slot[field]] = amount;
    }
    // Analysts negate credit notes to sum a column; the type already says that they subtract.
    if (isCreditNote(values[Slot.type] ?? 0))
      for (const field of AMOUNTS) values[Slot[field]] = Math.abs(values[Slot[field]] ?? 0);
    return null;
  }

  /** A blank is 0 in any other column, but here it would hide a sale's débito or a purchase's crédito. */
  private vatFault({ values }: RegisterRow): string | null {
    const [type = 0, net = 0, vat = 0] = [values[Slot.type], values[Slot.net], values[Slot.vat]];
    if (this.layout.lumpsTaxes && exceedsUsualVat(net, vat)) return this.fault('vat', NOT_ONLY_VAT);
    if (
      net === 0 ||
      !bearsVat(type) ||
      !isBlank(this.cell('vat')) ||
      ANY_VAT.some((field) => values[Slot[field]] !== 0)
    )
      return null;
    return `Falta el IVA, y la fila tiene un neto afecto. Escríbelo en «${this.layout.header.cells[this.layout.columns.vat]}», o pasa el monto a «Exento».`;
  }

  private unreadAmounts(): number {
    const amounts = this.layout.otherAmountColumns.map((column) => readPesos(this.cells[column] ?? ''));
    return amounts.reduce<number>((sum, amount) => sum + (amount instanceof CellFault ? 0 : Math.abs(amount)), 0);
  }

  private describe(row: RegisterRow): string | undefined {
    const { values } = row;
    const referenceType = readDocumentType(this.cell('referenceType'));
    const referenceFolio = unguarded(this.cell('referenceFolio'));
    const grouped = /^\d{1,3}([.,]\d{3})+$/.test(referenceFolio);
    values[Slot.number] = this.cell('number') ? 1 : 0;
    values[Slot.purchaseUse] = readPurchaseUse(this.cell('purchaseUse'));
    values[Slot.saleCategory] = readSaleCategory(this.cell('saleCategory'));
    const issuer = splitRut(writtenRut(this.cell('settlementIssuer'), '').replaceAll(',', '.'))?.body ?? 0;
    values[Slot.settlementIssuer] = issuer <= LONGEST_BODY ? issuer : 0;
    values[Slot.referenceType] = referenceType instanceof CellFault ? 0 : referenceType;
    row.name.hold(this.cell('name'));
    row.referenceFolio.hold(
      isBlank(referenceFolio) ? '' : grouped ? referenceFolio.replace(/\D/g, '') : referenceFolio,
    );
    if (isBlank(this.cell('receivedOn'))) return undefined;
    const receivedOn = this.dates.read(this.cell('receivedOn').replace(/^([\d/-]{10}) .*/s, '$1'), row.line);
    if (!receivedOn) return `${this.fault('receivedOn', NOT_A_DATE)} El documento se leyó sin esa fecha.`;
    values[Slot.receivedOn] = packDate(receivedOn);
    return undefined;
  }

  /** A row with a RUT or a date is always somebody's document, whatever else it says. */
  private nonDocument(row: RegisterRow): RowOutcome | null {
    const { cells, layout } = this;
    if (repeatsHeader(layout.header, cells) || isFootnote(cells) || this.repeatsPageTitle()) return { is: 'other' };
    const type = this.type();
    // The SII's download of one type of boleta is such a row, with their number for a folio.
    const isSum = /^0?$/.test(this.cell('folio')) || (this.cell('rut') === '' && this.cell('date') === '');
    if (layout.side === 'sales' && typeof type === 'number' && isReceipt(type) && isSum && !cells.some(isTotalsLabel))
      return {
        is: 'other',
        remark: 'La fila es un total de boletas, no un documento: esos totales se leen del resumen de ventas.',
      };
    if (HAS_DASH.test(this.cell('rut')) && splitRut(this.cell('rut'))) return null;
    if (/\d[/.-]\d+[/.-]\d/.test(this.cell('date'))) return null;
    // A company's name may start with `Total`.
    if (/^total/i.test(this.cell('name')) && this.cell('rut') && this.cell('date')) return null;
    if (cells.some((cell) => isTotalsLabel(cell) || /^(sub ?)?total(?!.*(boleta|comprobante))\b/i.test(cell)))
      return {
        is: /acumul|anual|a[ñn]o/i.test(cells.join()) || this.readAmounts(row, readRounded) ? 'other' : 'totals',
      };
    const anonymous = IDENTITY.every((field) => this.cell(field) === '');
    return anonymous && this.readAmounts(row, readRounded) === null ? { is: 'amounts' } : null;
  }
}
