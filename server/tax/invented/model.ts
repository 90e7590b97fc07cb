import type { Book } from '../../../lib/domain/books.ts';
import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../lib/domain/period.ts';
import type { Rut } from '../../../lib/domain/rut.ts';
import type { SummaryRow } from '../records/parts.ts';
import type { DocumentRow } from '../records/rcv/document-rows.ts';

export type Fault =
  | 'sales-left-out'
  /** Claims the IVA of an invoice that it rejected. */
  | 'credit-overclaimed'
  | 'return-missing'
  /** Filed, but not handed over, so that its state is unknown. */
  | 'return-not-given'
  | 'filed-late'
  | 'carry-forward-overstated'
  /** Leaves some débito for the next return. */
  | 'debit-put-off'
  /** Brings in a builder's balance that the month before did not leave. */
  | 'balance-overstated'
  | 'arithmetic'
  | 'ppm-shortfall'
  | 'ppm-rate-lowered'
  | 'training-beyond-ppm'
  /** Needs a trade with exempt sales, such as `clinic`. */
  | 'exempt-sales-left-out'
  /** These three need the trades `drinks`, `mill` and `foreign-services`. */
  | 'ila-undeclared'
  | 'advance-undeclared'
  | 'retention-undeclared'
  | 'imports-unbacked'
  /** Records again an invoice of the month before, so it does nothing in the first month. */
  | 'repeated-invoice'
  | 'stale-credit'
  | 'wrong-rate'
  /** Cites an invoice of the first month, so it is late from the eighth month on. */
  | 'late-credit-note'
  | 'concentration'
  | 'folio-gaps'
  /** Leaves an invoice in state PENDIENTE, received on the month's last day. */
  | 'pending-invoice';

export type InventedDocument = Pick<
  DocumentRow,
  'type' | 'rut' | 'name' | 'folio' | 'date' | 'exempt' | 'net' | 'vat' | 'total' | 'referenceType' | 'referenceFolio'
> &
  Partial<DocumentRow> & {
    receivedOn: CalendarDate;
    /** It is in the register, and the return rightly leaves it out. */
    leftOut?: true;
  };

export type DetailBook = Exclude<Book, 'receipts'>;

export type InventedBooks = Record<DetailBook, InventedDocument[]>;

/** A row of a register's summary. */
export type TypeTotals = Pick<SummaryRow, 'type' | 'count' | 'exempt' | 'net' | 'vat' | 'total'> &
  Partial<Pick<SummaryRow, 'commonUseVat' | 'nonRecoverableVat'>>;

export type InventedFiling =
  | { state: 'filed'; folio: string; filedOn: CalendarDate; codes: Record<string, number> }
  | { state: 'missing' | 'unknown' };

export interface InventedMonth {
  period: Period;
  books: InventedBooks;
  /** Boletas, which only the sales summary shows. */
  receipts: TypeTotals[];
  f29: InventedFiling;
}

export interface InventedTaxpayer {
  rut: Rut;
  name: string;
  /** Oldest first. */
  months: InventedMonth[];
}

export interface InventedFile {
  name: string;
  bytes: Uint8Array;
}

/** A month of a recipe, with its defaults filled in. */
export interface MonthPlan {
  period: Period;
  has(fault: Fault): boolean;
  faultShare: number;
}
