import { formatPeriod, type Period } from '../../../../lib/domain/period.ts';
import { type Rut, readRut } from '../../../../lib/domain/rut.ts';
import { type Line, workedOut } from '../../engine/form.ts';
import { type ProblemLog, quoted, Unreadable } from '../../formats/problems.ts';
import { DateOrder, monthFirst, NOT_A_DATE, readPeriod } from '../../formats/table/dates.ts';
import {
  CUT_SHORT,
  type Header,
  headingKey,
  headingsVerdict,
  isFootnote,
  isTotalsLabel,
  lostCells,
  noteRemark,
  repeatsHeader,
  rowsAhead,
  rutInTitle,
  titleOf,
} from '../../formats/table/header.ts';
import { CellFault, isBlank, readWhole, unguarded, writtenRut } from '../../formats/table/numbers.ts';
import { f29, IDENTITY_CODES, lineOf, ORIGINAL_FILING_DATE, sums, termsOf } from '../../forms/f29/lines.ts';
import { impliedTotals, mismatchInSides } from '../../forms/f29/own-totals.ts';
import type { FileName } from '../file-name.ts';
import type { Found } from '../kind.ts';
import type { FilingPart, TaxReturn } from '../parts.ts';
import { emptyReturn, isCorrection, readCode, readCodeValue } from './codes.ts';
import { Filings, type FilingsContent } from './filings.ts';
import { type F29Layout, f29Layout, hintsAtCode, isF29Heading, type TableField } from './table-layout.ts';

/** More than this, and a folio or date was dragged down a column, which numbers each row anew. */
const MOST_RETURNS_IN_A_MONTH = 10;

/** What sets one form's table apart from another's. */
export interface TableForm {
  name: string;
  describe(period: Period): string;
  readPeriod(cell: string): Period | CellFault;
  /** Null for a code that is not kept. */
  readValue(code: string, cell: string): number | CellFault | null;
  /** Of each return whose every row was read. */
  check(part: FilingPart, filed: TaxReturn, log: ProblemLog): void;
  /** For a file with no last line end. */
  endsInsideValue?(filed: TaxReturn, lastCode: string): boolean;
}

const saysNotFiled = (cell: string): boolean =>
  /sin|no/i.test(cell) && /^(sindeclara(cion|r)|no(declar|present)ad[oa])$/.test(headingKey(cell));

/** A row whose taxpayer or month is unreadable, with what could still tie it to a return. */
interface StrayRow {
  line: number;
  folio: string | null;
  period: Period | null;
  neighbours: TaxReturn[];
}

const doubtAbout = (line: number): string => `La línea ${line} de la tabla no se pudo leer.`;

/** The long form repeats a return's RUT, period, folio and date on each of its rows. */
function rememberingLast<Result>(read: (cell: string) => Result): (cell: string) => Result {
  let last: { cell: string; result: Result } | undefined;
  return (cell) => {
    if (last?.cell !== cell) last = { cell, result: read(cell) };
    return last.result;
  };
}

/** A spreadsheet's `#N/A`, or a number that lost its digits, tells no return from another. */
const isSpoiled = (cell: string): boolean =>
  /^#|^[\d.,]+e\+?\d+$|^(n\/?[ad]|nan|error)$|^err:/i.test(cell) && readWhole(cell) instanceof CellFault;

function readFolio(written: string): string | null {
  const cell = unguarded(written);
  const whole = readWhole(cell);
  return whole === 0 || isSpoiled(cell) ? null : String(whole instanceof CellFault ? cell : whole);
}

/** Gathers a table's rows into returns. */
export class TableReader {
  private readonly filings = new Filings();
  private readonly dates = new DateOrder();
  private readonly rutIn = rememberingLast(readRut);
  private readonly periodIn = rememberingLast((cell) => this.form.readPeriod(cell));
  private readonly folioIn = rememberingLast(readFolio);
  private readonly dateIn = rememberingLast((cell) => this.dates.read(cell, this.line));
  private readonly strays: StrayRow[] = [];
  private readonly form: TableForm;
  private readonly header: Header;
  private readonly layout: F29Layout;
  private readonly log: ProblemLog;
  private readonly ruts = new Set<Rut>();
  private previous: { filed: TaxReturn; rut: Rut | null; period: Period; line: number } | null = null;
  private cells: string[] = [];
  private line = 0;

  constructor(form: TableForm, header: Header, layout: F29Layout, log: ProblemLog) {
    this.form = form;
    this.header = header;
    this.layout = layout;
    this.log = log;
  }

  read(): Found<FilingsContent> {
    for (const cells of this.header.rows) {
      this.cells = cells;
      this.line = this.header.rows.line;
      noteRemark(cells, this.line, this.log);
      this.readRow();
    }
    this.dates.refuseIfMonthFirst();
    const parts = this.filings.all().map(({ part }) => part);
    for (const { line, folio, period, neighbours } of this.strays.slice(0, 1000)) {
      const candidates = parts.flatMap((part) => (!period || part.period === period ? part.returns : []));
      const tied = candidates.filter((filed) => (folio ? filed.folio === folio : period || neighbours.includes(filed)));
      for (const filed of tied) filed.doubt ??= doubtAbout(line);
    }
    for (const { period, line, returns } of parts)
      for (const filed of returns.filter(({ codes, doubt }) => !doubt && Object.keys(codes).length === 0)) {
        filed.doubt = 'La tabla no trae ningún valor para esta declaración.';
        this.log.add(
          line,
          `El ${this.form.describe(period)} no trae ningún valor. Si fue sin movimiento, escribe 0 en el código 91.`,
        );
      }
    const { previous, layout, cells } = this;
    const lastCode = layout.codeColumns.find(({ column }) => column === cells.length - 1)?.code ?? this.cell('code');
    if (
      previous &&
      this.header.rows.unterminated &&
      previous.line === this.line &&
      this.form.endsInsideValue?.(previous.filed, lastCode)
    )
      this.doubt(previous.filed, CUT_SHORT);
    for (const part of parts) this.doubtIfSplit(part);
    for (const part of parts)
      for (const filed of part.returns) if (!filed.doubt) this.form.check(part, filed, this.log);
    if (parts.length === 0 && this.log.count === 0)
      throw new Unreadable('empty', `es una tabla de ${this.form.name} sin declaraciones: solo trae el encabezado.`);
    return this.filings.found();
  }

  /** A correction repeats the whole form. Returns that share no code are one, with a folio or a date mistyped on some rows. */
  private doubtIfSplit({ period, returns }: FilingPart): void {
    const isApart = (filed: TaxReturn) =>
      returns.every((other) => other === filed || !Object.keys(filed.codes).some((code) => code in other.codes));
    const piece = returns.length > 1 && returns.findLast((filed) => !filed.doubt && isApart(filed));
    if (!piece) return;
    const line = Math.min(...Object.values(piece.lines));
    for (const filed of returns) filed.doubt ??= doubtAbout(line);
    this.log.add(
      line,
      `El ${this.form.describe(period)} parece partido en dos: desde esta fila lleva otro folio u otra fecha. Corrígelos.`,
    );
  }

  /** The row may be of the return above it, unless it plainly names another period. */
  private cutShort(period: Period | CellFault): void {
    const { previous, layout, cells } = this;
    const isAnother =
      typeof period === 'string' && period !== previous?.period && layout.columns.period < cells.length - 1;
    if (previous && !isAnother && layout.codeColumns.length === 0) this.doubt(previous.filed, CUT_SHORT);
    else this.log.add(this.line, CUT_SHORT);
  }

  private cell(field: TableField): string {
    if (field === 'period' && this.layout.period) return this.layout.period;
    return this.cells[this.layout.columns[field]] ?? '';
  }

  private heading(field: TableField): string {
    return this.header.cells[this.layout.columns[field]] ?? '';
  }

  private folio(): string | null {
    return this.folioIn(this.cell('folio'));
  }

  /** The row's codes with their cells. A blank cell of the wide form is a code that the return does not carry. */
  private entries(): { code: string; cell: string }[] {
    const { codeColumns, columns, pairs = [] } = this.layout;
    // A spreadsheet may group a code's four digits, as it does an amount's.
    if (codeColumns.length === 0)
      return [columns, ...pairs]
        .map(({ code, value }) => ({
          code: (this.cells[code] ?? '').replace(/^(\d)[.,\s](\d{3})$/, '$1$2'),
          cell: this.cells[value] ?? '',
        }))
        .filter(({ code, cell }) => code || cell);
    return codeColumns
      .map(({ code, column }) => ({ code, cell: this.cells[column] ?? '' }))
      .filter(({ cell }) => !isBlank(cell));
  }

  private readRow(): void {
    const { cells, line, log } = this;
    const written = writtenRut(this.cell('rut'), this.cell('checkDigit'));
    const rut = written ? this.rutIn(written) : null;
    const month = this.cell('period');
    const period = this.periodIn(/^(\d{1,2}|\p{L}+)$/u.test(month) ? `${month} ${this.cell('year')}` : month);
    const lacksValue =
      this.header.rows.unterminated &&
      this.layout.columns.value === cells.length - 1 &&
      /^[-$(]?$/.test(this.cell('value'));
    const isCut =
      (lacksValue || lostCells(this.header, cells)) &&
      !cells.some((cell) => saysNotFiled(cell) || isTotalsLabel(cell)) &&
      !isFootnote(cells);
    // With no column of periods to tell them by, a section's title or a remark would pass for a code.
    if (!isCut && this.layout.period && (!/\d/.test(cells.join()) || isFootnote(cells)) && !cells.some(saysNotFiled))
      return;
    if (isCut) this.cutShort(period);
    else if (period instanceof CellFault || rut?.ok === false) {
      if (repeatsHeader(this.header, cells) || isFootnote(cells)) return;
      if (period instanceof CellFault && cells.some(isTotalsLabel) && !readCode(this.cell('code'))) return;
      if (/^(0?[2-9]|1[0-2])[/-]0?1[/-]\d{2,4}$/.test(month)) throw monthFirst(line, month);
      if (period instanceof CellFault) log.add(line, period.about(this.heading('period'), month));
      else if (rut?.ok === false) log.add(line, `${quoted(written)}: ${rut.message}`);
      const neighbours = this.previous ? [this.previous.filed] : [];
      this.strays.push({ line, folio: this.folio(), period: period instanceof CellFault ? null : period, neighbours });
    } else this.readReturnRow(this.ownerOf(rut?.rut, period), period);
  }

  private readReturnRow(owner: Rut | null, period: Period): void {
    const { cells, line, log } = this;
    if (isSpoiled(this.cell('folio')))
      log.add(line, `El folio ${quoted(this.cell('folio'))} no se entiende: la fila se leyó sin él.`);
    const entries = this.entries();
    if (cells.some(saysNotFiled)) this.filings.of(owner, period, line);
    else if (/borrador|rechazad|guardad|anulad/i.test(this.cell('state')))
      log.add(line, `La declaración está en estado ${quoted(this.cell('state'))}, así que no cuenta como presentada.`);
    else if (entries.some(({ code, cell }) => (code || cell) && !isTotalsLabel(code)))
      this.readEntries(owner, period, entries);
  }

  /** A blank RUT, as merged cells leave it, is the one above where no other can be meant. */
  private ownerOf(rut: Rut | undefined, period: Period): Rut | null {
    if (rut) this.ruts.add(rut);
    const [sole = null] = this.ruts.size === 1 ? this.ruts : [];
    return rut ?? (this.previous?.period === period ? this.previous.rut : sole);
  }

  private readEntries(rut: Rut | null, period: Period, entries: { code: string; cell: string }[]): void {
    const filed = this.returnOf(rut, period);
    const stray = this.strays.at(-1);
    if (stray && stray.line > (this.previous?.line ?? 0)) stray.neighbours.push(filed);
    this.previous = { filed, rut, period, line: this.line };
    const { cells, header } = this;
    if (cells.slice(header.cells.length).some(Boolean)) {
      this.doubt(filed, 'La fila tiene más columnas que el encabezado. Si un valor lleva coma, ponlo entre comillas.');
      return;
    }
    for (const { code: written, cell } of entries) {
      const code = readCode(written);
      if (!code)
        this.doubt(filed, new CellFault(`no es un código del ${this.form.name}`).about(this.heading('code'), written));
      else if (!isBlank(cell)) this.readValue(filed, code, cell);
    }
  }

  /** A row that leaves folio and date blank belongs to the return above it, unless that already has its code. */
  private returnOf(rut: Rut | null, period: Period): TaxReturn {
    const { returns } = this.filings.of(rut, period, this.line);
    const folio = this.folio();
    const dateCell = this.cell('filedOn');
    const filedOn = isBlank(dateCell) ? null : this.dateIn(dateCell);
    const kind = isCorrection(this.cell('type'));
    const fits = (other: TaxReturn): boolean =>
      (!folio || !other.folio || other.folio === folio) &&
      (!filedOn || !other.filedOn || other.filedOn === filedOn) &&
      this.entries().every(({ code }) => !((readCode(code) ?? '') in other.codes));
    const same = (other: TaxReturn): boolean => other.folio === folio && other.filedOn === filedOn;
    let filed = returns.findLast(same) ?? returns.findLast(fits);
    if (!filed) {
      if (returns.length >= MOST_RETURNS_IN_A_MONTH)
        throw new Unreadable(
          'ambiguous',
          `trae más de ${MOST_RETURNS_IN_A_MONTH} declaraciones de ${formatPeriod(period)}. Las filas de una misma declaración llevan el mismo folio y la misma fecha (línea ${this.line}).`,
        );
      filed = emptyReturn();
      returns.push(filed);
    }
    filed.folio ??= folio;
    filed.filedOn ??= filedOn;
    filed.isCorrection ??= kind;
    if (filedOn || isBlank(dateCell)) return filed;
    const fault = NOT_A_DATE.about(this.heading('filedOn'), dateCell);
    if (isSpoiled(dateCell) && filed.filedOn) this.log.add(this.line, `${fault} Vale la de las otras filas.`);
    else this.doubt(filed, fault);
    return filed;
  }

  private readValue(filed: TaxReturn, code: string, cell: string): void {
    if (code === ORIGINAL_FILING_DATE) {
      filed.originalFiledOn = this.dates.read(cell.replace(/^\d{7}$/, '0$&'), this.line);
      if (filed.originalFiledOn) filed.isCorrection = true;
      else if (cell !== '0') this.doubt(filed, NOT_A_DATE.about(`Código ${code}`, cell));
      return;
    }
    const value = this.form.readValue(code, cell);
    if (value === null) return;
    if (value instanceof CellFault) this.doubt(filed, value.about(`Código ${code}`, cell));
    else if (!(code in filed.codes)) {
      filed.codes[code] = value;
      filed.lines[code] = this.line;
    } else if (filed.codes[code] !== value)
      this.doubt(
        filed,
        `El código ${code} ya aparece con otro valor en la línea ${filed.lines[code]}. Si es otra declaración, indica su folio o su fecha.`,
      );
  }

  private doubt(filed: TaxReturn, message: string): void {
    filed.doubt ??= doubtAbout(this.line);
    this.log.add(this.line, message);
  }
}

const F22_TOTALS = [305, 1410, 1440, 1610, 1630, 1690];

function refuseIfF22(codes: readonly (string | undefined)[], line: number): void {
  if (codes.some((code) => F22_TOTALS.includes(Number(code))))
    throw new Unreadable(
      'ambiguous',
      `trae códigos de un F22 (desde la línea ${line}). Una tabla de F22 lleva la columna «Año Tributario», y no «Periodo» ni «Año».`,
    );
}

/** The assessment puts these returns in doubt. A table of totals alone is no mistake, so it only gets a note. */
function checkTotals({ period, line }: FilingPart, { codes }: TaxReturn, log: ProblemLog): void {
  refuseIfF22(Object.keys(codes), line);
  const mismatch = mismatchInSides({ ...codes, ...impliedTotals(codes) });
  if (!mismatch) return;
  const given = (lines: Line[]) => lines.some(({ code }) => code in codes);
  const note =
    'Hay F29 que traen solo los totales (538 y 537) o solo sus términos (502, 520 y los demás). Sin ambos no se comparan con los registros.';
  if (
    given([f29.totalDebits, f29.totalCredits]) &&
    given([sums.debit, sums.credit].flatMap(termsOf).map((term) => term.line))
  )
    log.add(
      line,
      `El F29 de ${formatPeriod(period)} no cuadra, así que no se usa: ${mismatch}. Revisa que estén todos sus códigos.`,
    );
  else if (!log.notes.includes(note)) log.notes.push(note);
}

/** Whether the last value of a file is only the first digits, or none, of what the rest of its return gives. */
function endsInsideValue({ codes }: TaxReturn, written: string): boolean {
  const line = lineOf(readCode(written) ?? '');
  if (!line) return false;
  const filled = { ...codes };
  for (const total of [f29.subtotal, f29.totalDetermined]) filled[total.code] ??= workedOut({ codes: filled }, total);
  const [read, expected] = [String(codes[line.code] ?? ''), workedOut({ codes: filled }, line)];
  return expected > 0 && read !== String(expected) && String(expected).startsWith(read);
}

const F29_TABLE: TableForm = {
  name: 'F29',
  describe: (period) => `F29 de ${formatPeriod(period)}`,
  readPeriod,
  readValue: (code, cell) => (IDENTITY_CODES.has(code) ? null : readCodeValue(code, cell)),
  check: checkTotals,
  endsInsideValue,
};

/** More rows than the form has codes. */
const MOST_LISTED_CODES = 400;

/** A list of one return's codes has its taxpayer and month in the form's own codes 3 and 15, its title or its name. */
function ownerOfList(header: Header, { columns }: F29Layout, name: FileName) {
  const values = new Map(
    rowsAhead(header, MOST_LISTED_CODES).map((cells) => [
      readCode(cells[columns.code] ?? ''),
      cells[columns.value] ?? '',
    ]),
  );
  // Accounts and products have codes too.
  if (![...values.keys()].some((code) => code && lineOf(code))) return null;
  const title = titleOf(header);
  const titled = /\b(?:per[ií]odo(?: tributario)?|mes)\W+(\w+(?:(?: de |\W)\d{2,4})?)/i.exec(title)?.[1];
  const stated = [values.get('15'), titled]
    .map((cell) => readPeriod(cell ?? ''))
    .find((each) => typeof each === 'string');
  const rut = readRut(values.get('3') ?? '');
  return {
    rut: rut.ok ? rut.rut : rutInTitle(title),
    period: stated ?? (name.rut && !name.side ? name.mentionedPeriod : null),
  };
}

/** The long form has a row for each code; the wide form, a row for each return and a column for each code. */
export function readF29Table(header: Header, name: FileName, log: ProblemLog): Found<FilingsContent> {
  const layout = f29Layout(header.keys, header.cells);
  const { code, value } = layout.columns;
  // Before its periods are read: an F22's are years, and would only be called wrong months.
  const dated = layout.columns.period >= 0 || layout.columns.year >= 0;
  const codesAhead = rowsAhead(header, MOST_LISTED_CODES).map((cells) => cells[code]);
  if (dated) refuseIfF22(codesAhead, header.line + 1);
  const listed = layout.columns.period < 0 ? ownerOfList(header, layout, name) : null;
  layout.period = listed?.period ?? undefined;
  const period = layout.period ? 0 : layout.columns.period;
  const required =
    layout.codeColumns.length > 0 ? { Periodo: period } : { Periodo: period, Codigo: code, Valor: value };
  const missing = Object.entries(required).find(([, column]) => column < 0);
  if (missing)
    throw new Unreadable(
      'unknown-kind',
      `parece una tabla de F29, pero a su encabezado (línea ${header.line}) le falta «${missing[0]}». ${headingsVerdict(header.cells, isF29Heading)}`,
    );
  const used = new Set([...Object.values(layout.columns), ...layout.codeColumns.map(({ column }) => column)]);
  const unused = header.cells.filter((cell, column) => cell && !used.has(column));
  // In the wide form a code that is not there counts as 0.
  const mistyped = layout.codeColumns.length > 0 && unused.find(hintsAtCode);
  if (mistyped)
    throw new Unreadable(
      'ambiguous',
      `tiene una columna ${quoted(mistyped)} (línea ${header.line}) que no es un código del F29. Corrige su título, con un solo código en cada columna.`,
    );
  if (layout.codeColumns.length > 0 && unused.length > 0)
    log.notes.push(
      `No se leyeron estas columnas, cuyo título no es un código del F29: ${unused.slice(0, 10).map(quoted).join(', ')}.`,
    );
  const found = new TableReader(F29_TABLE, header, layout, log).read();
  return { ...found, rut: found.rut ?? (layout.columns.rut < 0 ? listed?.rut : null) };
}
