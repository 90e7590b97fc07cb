import type { Book, SummaryTotals } from '../../../lib/domain/books.ts';
import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../lib/domain/period.ts';
import type { FeesPart } from './fees/part.ts';
import type { GirosPart } from './giros/part.ts';
import type { PayrollPart } from './payroll/part.ts';
import type { Documents } from './rcv/documents.ts';

/** Where a part came from, as evidence cites it. */
export interface Origin {
  /** The stored upload or sync; the path on the command line. */
  id: string;
  /** A file's name, or a description such as `SII, compras 2026-03`. */
  name: string;
  channel: 'file' | 'sii' | 'browser';
  /** When it was fetched or generated, else uploaded. Null stands for the assessment's own date. */
  obtainedOn: CalendarDate | null;
}

/** The detail of one book and month. No documents means a month known to be empty. */
export interface RegisterPart {
  kind: 'register';
  book: Book;
  period: Period;
  /** Set for a single-type download. */
  onlyType: number | null;
  documents: Documents;
  /**
   * Whether the source could state other-tax codes, sales categories and commissions. Where it could not, or the part
   * was stored before they were read, those columns are zeros that mean "unknown".
   */
  itemised: boolean;
  /** Rows that could not be read. Any makes the book partial. */
  unreadableRows: number;
}

/** The same, from the taxpayer's own software. It is compared with the SII's register, and stands in only where there is none. */
export interface OwnBookPart extends Omit<RegisterPart, 'kind'> {
  kind: 'own-book';
}

export type DocumentsPart = RegisterPart | OwnBookPart;

export interface SummaryRow extends SummaryTotals {
  line: number;
}

export interface SummaryPart {
  kind: 'summary';
  book: Book;
  period: Period;
  rows: SummaryRow[];
  unreadableRows: number;
}

/** The SII's objection to an F22, verbatim. */
export interface Observation {
  code: string;
  text: string;
  url: string | null;
}

/** One filed F29 or F22. */
export interface TaxReturn {
  folio: string | null;
  filedOn: CalendarDate | null;
  /** Code 9906, which a correction carries. */
  originalFiledOn: CalendarDate | null;
  /** Null where the source does not say. */
  isCorrection: boolean | null;
  /** By code without leading zeros. Code 115 is a decimal. */
  codes: Record<string, number>;
  /** The line, or the PDF's page, of each code. */
  lines: Record<string, number>;
  /** Why its figures may be misread, in Spanish: an unreadable row, or a PDF that does not add up. It then raises no debt. */
  doubt: string | null;
  /** Only where the source says whether there are any. */
  observations?: Observation[];
}

/** What one source says about the F29 of one month, or the F22 of one year of income. No returns means that it says none was filed. */
export interface FilingPart {
  kind: 'filing' | 'f22';
  period: Period;
  returns: TaxReturn[];
  /** Where the source says so. */
  line: number;
}

/** The SII's own note on a taxpayer, verbatim and as plain text. */
export interface Annotation {
  date: CalendarDate | null;
  title: string;
  text: string;
}

/** Every annotation in force when the source was read. None means a clean record. */
export interface AnnotationsPart {
  kind: 'annotations';
  annotations: Annotation[];
}

/** The unit in which records are read, stored and replaced. */
export type RecordPart =
  DocumentsPart | SummaryPart | FilingPart | AnnotationsPart | FeesPart | PayrollPart | GirosPart;

export type Sourced<Part extends RecordPart = RecordPart> = Part & { origin: Origin };
