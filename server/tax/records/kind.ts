import type { Book, FeeBook, FileKind } from '../../../lib/domain/books.ts';
import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import type { Rut } from '../../../lib/domain/rut.ts';
import type { TaxpayerProfile } from '../../../lib/domain/taxpayer-profile.ts';
import type { Problem, ProblemLog } from '../formats/problems.ts';
import type { Header } from '../formats/table/header.ts';
import type { FileName } from './file-name.ts';
import type { RecordPart } from './parts.ts';

/** Credit notes subtract. */
export interface Amounts {
  exempt: number;
  net: number;
  vat: number;
  total: number;
}

/** IVA by supplier and document type, as parallel lists. */
export interface SupplierTotals {
  rutBodies: number[];
  types: number[];
  vat: number[];
}

/** All that a store knows of a part without decoding it. */
export interface PartTotals extends Amounts {
  /** With the kind and `onlyType`, these two say what the part replaces. */
  book: Book | FeeBook | null;
  period: Period | null;
  onlyType: number | null;
  /** What its file counts: documents, returns, workers. */
  documents: number;
  documentsByType: Record<string, number>;
  /** Of a filing's last return. */
  filedOn: CalendarDate | null;
  suppliers: SupplierTotals | null;
}

/** What `sereno inspect` shows of a file's records. */
export interface Shown {
  /** Added to its JSON. */
  fields: object;
  /** For `--rows`. */
  rows(): object[];
  /** Its sums, in words. */
  totals: string | null;
  lines(withRows: boolean): string[];
}

/** Why a file's records go to no taxpayer. `predicate` follows the file's name. */
export interface Unplaced {
  code: 'contradiction' | 'no-records';
  predicate: string;
}

/** What a reader finds in one file. */
export interface Found<Content> {
  kind: FileKind;
  /** Of what its kind counts: documents, returns, valid RUTs. */
  documents: number;
  content: Content;
  /** Null where the file names no taxpayer, or several. */
  rut?: Rut | null;
  /** Null where the file names no month, or several. */
  period?: Period | null;
  /** The month to propose for a file that names none. */
  likeliestPeriod?: Period | null;
  profile?: Partial<TaxpayerProfile>;
  generatedOn?: CalendarDate | null;
  /** Some rows have codes for their types that an analyst could explain. */
  teachable?: boolean;
}

/** A register may end where the other book starts. */
export type FoundInTable<Content> = Found<Content> & { otherBook?: { line: number; position: number; text: Buffer } };

/** How a kind's files are told apart, read and assigned. A table may come as text, a workbook or a web page. */
export interface KindFiles<Content> {
  /** `keys` are the cells through `headingKey`. */
  recognises(keys: string[], cells: string[]): boolean;
  read(header: Header, name: FileName, log: ProblemLog): FoundInTable<Content>;
  /**
   * `month`: the content is one part, given its period, which is asked for if the file lacks it. `taxpayer`: it is one
   * part as it stands. Otherwise its rows name taxpayers and months of their own.
   */
  placed:
    | 'month'
    | 'taxpayer'
    | {
        rutsIn(content: Content): Rut[];
        /** The parts of each of `ruts`, in their order. */
        partsFor(content: Content, ruts: readonly Rut[], problems: readonly Problem[]): RecordPart[][] | Unplaced;
      };
  show(content: Content): Shown;
}

/** `Content` is what a file gives, before it is placed. */
export interface RecordKind<Part, Content = Omit<Part, 'period'>> {
  /** Null for a kind that comes only inside another's files. */
  files: KindFiles<Content> | null;
  /**
   * What a later part of the same book and period does to an earlier one. With `unless-fewer` an upload asks before
   * it replaces more documents with fewer.
   */
  replaced: 'always' | 'unless-fewer' | 'never';
  /** What is left out is 0 or null. */
  totals(part: Part): Partial<PartTotals>;
}

export const noAmounts = (): Amounts => ({ exempt: 0, net: 0, vat: 0, total: 0 });

export const amountsText = ({ exempt, net, vat, total }: Amounts): string =>
  `exento ${formatPesos(exempt)}, neto ${formatPesos(net)}, IVA ${formatPesos(vat)}, total ${formatPesos(total)}`;
