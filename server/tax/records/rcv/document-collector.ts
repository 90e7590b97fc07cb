import { signOf } from '../../../../lib/domain/document-types.ts';
import type { ProblemLog } from '../../formats/problems.ts';
import { noAmounts } from '../kind.ts';
import { impliedRetention, isPartialRetentionCode, isRetentionCode, ROUNDING } from './codes.ts';
import { selectedRows } from './document-rows.ts';
import {
  allocateColumns,
  blankDocuments,
  type Documents,
  documentTaxes,
  type NumberColumn,
  type OtherTax,
  TEXT_COLUMNS,
  type TextColumn,
} from './documents.ts';
import type { RegisterRow, TextSpan } from './layout.ts';
import * as layouts from './layout.ts';
import { totalFault } from './row-arithmetic.ts';

const { Slot } = layouts;
const SUMMED = ['exempt', 'net', 'vat', 'total'] as const;
const USUAL = [
  'line',
  'type',
  'rutBody',
  'checkDigit',
  'folio',
  'date',
  'receivedOn',
  'net',
  'vat',
  'total',
  'purchaseUse',
  'saleCategory',
] as const;
/** Nearly always 0, so each gets memory only with its first value. */
const RARE = [
  'exempt',
  'nonRecoverableVat',
  'commonUseVat',
  'thirdPartyVat',
  'referenceType',
  'settlementIssuer',
  'commissionNet',
  'commissionExempt',
  'commissionVat',
  'lateVat',
  'fixedAssetVat',
  'fixedAssetNet',
] as const;
const RARE_SLOTS = Uint8Array.from(RARE, (column) => Slot[column]);
const LARGEST_TAX_CODE = 999;

interface FurtherTax extends OtherTax {
  line: number;
  type: number;
  rut: number;
  folio: number;
}

function appendText(column: TextColumn, row: number, { bytes, start, end }: TextSpan): void {
  let written = row === 0 ? 0 : (column.ends[row - 1] as number);
  if (written + end - start > column.bytes.length) {
    const grown = new Uint8Array(2 * (written + end - start));
    grown.set(column.bytes);
    column.bytes = grown;
  }
  const target = column.bytes;
  for (let at = start; at < end; at++) target[written++] = bytes[at] as number;
  column.ends[row] = written;
}

const trimmed = (column: TextColumn, count: number): TextColumn => ({
  bytes: column.bytes.slice(0, column.ends[count - 1] ?? 0),
  ends: column.ends.subarray(0, count),
});

/** Gathers a file's rows into columns, a document for each RUT, type and folio. */
export class DocumentCollector {
  unreadableRows = 0;
  private count = 0;
  private readonly documents: Documents;
  /** Open addressing: a row's index plus one, or 0. A Map of string keys would cost more than the whole scan. */
  private readonly index: Int32Array;
  private readonly allocated = new Set<NumberColumn>(USUAL);
  private readonly taxes: (OtherTax & { row: number })[] = [];
  private readonly furtherTaxes: FurtherTax[] = [];
  /** `IVA No Retenido` of each factura de compra, by row. */
  private readonly notRetained = new Map<number, number>();
  /** Rows whose retention has columns of its own, which a retention among the other taxes only repeats. */
  private readonly retainedInColumns = new Set<number>();
  /** The unread amounts of each row that does not plainly add up. It is judged last, with its further taxes. */
  private readonly unbalanced = new Map<number, number>();
  /** The documents above the last subtotal. */
  private subtotalled = 0;
  private readonly setAsideSums = noAmounts();
  private readonly fromSii: boolean;
  private readonly purchases: boolean;
  private readonly log: ProblemLog;

  constructor(capacity: number, { side, fromSii }: layouts.RegisterLayout, log: ProblemLog) {
    this.documents = blankDocuments(capacity);
    allocateColumns(this.documents, USUAL);
    for (const column of TEXT_COLUMNS) this.documents[column].ends = new Uint32Array(capacity);
    this.documents.name.bytes = new Uint8Array(capacity * 32);
    this.index = new Int32Array(2 ** Math.ceil(Math.log2(2 * capacity + 2)));
    this.purchases = side === 'purchases';
    this.fromSii = fromSii;
    this.log = log;
  }

  reject(line: number, message: string): void {
    this.unreadableRows++;
    this.log.add(line, message);
  }

  add(row: RegisterRow): void {
    const { values, line } = row;
    const type = values[Slot.type] as number;
    const rut = values[Slot.rut] as number;
    const folio = values[Slot.folio] as number;
    const code = values[Slot.otherTaxCode] as number;
    const amount = values[Slot.otherTax] as number;
    const place = this.placeOf(type, rut, folio);
    const earlier = (this.index[place] as number) - 1;
    const onlyATax = (code !== 0 || amount !== 0) && !SUMMED.some((field) => values[Slot[field]] !== 0);
    const bare =
      values[Slot.number] === 0 && values[Slot.total] === 0 && values[Slot.net] === 0 && values[Slot.vat] === 0;
    if (onlyATax && (bare || earlier >= 0)) this.furtherTaxes.push({ line, type, rut, folio, code, amount });
    else if (earlier < 0) this.index[place] = this.append(row) + 1;
    else if (!bare || values[Slot.exempt] !== 0) this.reportRepeat(earlier, row);
  }

  setAside({ values }: RegisterRow): void {
    for (const field of SUMMED) this.setAsideSums[field] += values[Slot[field]] as number;
  }

  /**
   * Whether a row of amounts alone holds the sums of the documents so far, or of those since the last such row, with
   * or without their signs and the rows set aside.
   */
  isTotals({ values }: RegisterRow): boolean {
    const { documents, count, subtotalled } = this;
    this.subtotalled = count;
    const stated = SUMMED.filter((field) => values[Slot[field]] !== 0);
    return [0, subtotalled].some((from) =>
      stated.every((field) => {
        const amounts = documents[field].subarray(from, count);
        const plain = amounts.reduce((sum, amount) => sum + amount, 0);
        const signed = amounts.reduce(
          (sum, amount, at) => sum + amount * signOf(documents.type[from + at] as number),
          0,
        );
        return [plain, signed]
          .flatMap((sum) => [sum, sum + this.setAsideSums[field]])
          .some((sum) => Math.abs(sum - (values[Slot[field]] as number)) <= ROUNDING);
      }),
    );
  }

  /** Whether totals are beyond what the rows could give, however a program signs them. */
  fallsShortOf(totals: Float64Array): boolean {
    const lacks = (field: (typeof SUMMED)[number]) =>
      (totals[Slot[field]] as number) - this.count >
      this.documents[field]
        .subarray(0, this.count)
        .reduce((sum, amount) => sum + Math.abs(amount), Math.abs(this.setAsideSums[field]));
    return lacks('total') && (lacks('net') || lacks('exempt'));
  }

  finish(): Documents {
    const { documents, count } = this;
    // Sorting a sheet can part a further tax from its document, so they are joined last.
    const joined = new Set<string>();
    for (const { line, type, rut, folio, code, amount } of this.furtherTaxes) {
      const row = (this.index[this.placeOf(type, rut, folio)] as number) - 1;
      const key = `${row} ${code} ${amount}`;
      if (row < 0)
        this.reject(
          line,
          `La fila agrega un impuesto al folio ${folio}, pero ese documento no se pudo leer en el archivo.`,
        );
      else if (!joined.has(key)) this.addTax(row, code, amount);
      joined.add(key);
    }
    for (const [row, notRetained] of this.notRetained) {
      const at = (column: Float64Array): number => column[row] as number;
      if (documents.retainedVat[row]) continue;
      const vat = at(documents.vat) + at(documents.nonRecoverableVat) + at(documents.commonUseVat);
      const retained = impliedRetention({
        notRetained,
        vat,
        beforeVat: at(documents.exempt) + at(documents.net) + at(documents.otherTaxes),
        total: at(documents.total),
      });
      this.retain(row, retained, retained < vat - ROUNDING);
    }
    const collected = blankDocuments(count);
    for (const column of this.allocated)
      (collected as Record<NumberColumn, unknown>)[column] = documents[column].subarray(0, count);
    for (const column of TEXT_COLUMNS) collected[column] = trimmed(documents[column], count);
    collected.taxes = documentTaxes(this.taxes);
    const unusable = this.unusableRows();
    return unusable.size === 0 ? collected : selectedRows(collected, (row) => !unusable.has(row));
  }

  private unusableRows(): Set<number> {
    const unusable = new Set<number>();
    for (const [row, unread] of this.unbalanced) {
      const fault = totalFault(this.documents, row, unread, this.fromSii);
      if (fault) this.log.add(this.documents.line[row] as number, fault.message);
      if (fault?.doubtful) this.unreadableRows++;
      if (fault?.kept === false) unusable.add(row);
    }
    return unusable;
  }

  private placeOf(type: number, rut: number, folio: number): number {
    const { index, documents } = this;
    const mask = index.length - 1;
    const hash = Math.imul(
      Math.imul(rut, 0x9e3779b1) + (folio | 0) + ((folio / 2 ** 32) | 0) + (type << 20),
      0x85ebca6b,
    );
    for (let place = (hash ^ (hash >>> 15)) & mask; ; place = (place + 1) & mask) {
      const row = (index[place] as number) - 1;
      if (row < 0 || (documents.folio[row] === folio && documents.rutBody[row] === rut && documents.type[row] === type))
        return place;
    }
  }

  private append({ values, line, name, referenceFolio, unreadAmounts }: RegisterRow): number {
    const { documents } = this;
    const row = this.count++;
    const type = values[Slot.type] as number;
    documents.line[row] = line;
    documents.type[row] = type;
    documents.rutBody[row] = values[Slot.rut] as number;
    documents.checkDigit[row] = values[Slot.checkDigit] as number;
    documents.folio[row] = values[Slot.folio] as number;
    documents.date[row] = values[Slot.date] as number;
    documents.receivedOn[row] = values[Slot.receivedOn] as number;
    documents.net[row] = values[Slot.net] as number;
    documents.vat[row] = values[Slot.vat] as number;
    documents.total[row] = values[Slot.total] as number;
    documents.purchaseUse[row] = values[Slot.purchaseUse] as number;
    documents.saleCategory[row] = values[Slot.saleCategory] as number;
    appendText(documents.name, row, name);
    appendText(documents.referenceFolio, row, referenceFolio);
    for (let at = 0; at < RARE_SLOTS.length; at++) {
      const value = values[RARE_SLOTS[at] as number] as number;
      if (value !== 0) this.increase(RARE[at] as NumberColumn, row, value);
    }
    if (values[Slot.retainedWhole] || values[Slot.retainedPart]) {
      this.retain(row, values[Slot.retainedWhole] as number, false);
      this.retain(row, values[Slot.retainedPart] as number, true);
      this.retainedInColumns.add(row);
    } else if (values[Slot.retained]) {
      const retained = Math.abs(values[Slot.retained] as number);
      this.retain(row, retained, retained < (values[Slot.vat] as number) - ROUNDING);
      this.retainedInColumns.add(row);
    }
    if (unreadAmounts !== null) this.unbalanced.set(row, unreadAmounts);
    if (values[Slot.otherTax]) this.addTax(row, values[Slot.otherTaxCode] as number, values[Slot.otherTax] as number);
    if (this.purchases && (type === 46 || type === 45)) this.notRetained.set(row, values[Slot.notRetained] as number);
    return row;
  }

  private increase(column: NumberColumn, row: number, amount: number): void {
    if (amount === 0) return;
    if (!this.allocated.has(column)) allocateColumns(this.documents, [column]);
    this.allocated.add(column);
    const values = this.documents[column];
    values[row] = (values[row] as number) + amount;
  }

  private retain(row: number, amount: number, partly: boolean): void {
    this.increase('retainedVat', row, amount);
    if (partly) this.increase('partlyRetainedVat', row, amount);
  }

  private addTax(row: number, code: number, written: number): void {
    if (written === 0) return;
    const amount = isRetentionCode(code) ? Math.abs(written) : written;
    this.taxes.push({ row, code: code > 0 && code <= LARGEST_TAX_CODE ? code : 0, amount });
    if (!isRetentionCode(code)) this.increase('otherTaxes', row, amount);
    else if (!this.retainedInColumns.has(row)) this.retain(row, amount, isPartialRetentionCode(code));
  }

  private reportRepeat(earlier: number, { values, line }: RegisterRow): void {
    const { documents } = this;
    const repeated = `El documento tipo ${values[Slot.type]}, folio ${values[Slot.folio]}, está repetido: ya aparece en la línea ${documents.line[earlier]}`;
    if (SUMMED.every((field) => documents[field][earlier] === values[Slot[field]]))
      this.log.add(line, `${repeated}. Se contó una sola vez.`);
    else this.reject(line, `${repeated}, con otros montos. Se contó solo el primero.`);
  }
}
