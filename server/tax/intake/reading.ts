import type { ListedDetails } from '../../../lib/contracts/assignment.ts';
import type { FileKind } from '../../../lib/domain/books.ts';
import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../lib/domain/period.ts';
import type { Rut } from '../../../lib/domain/rut.ts';
import type { TaxpayerProfile } from '../../../lib/domain/taxpayer-profile.ts';
import type { Problem } from '../formats/problems.ts';
import type { RefusedFile } from '../formats/unreadable.ts';
import type { RegistryList } from '../lists/registry/rows.ts';
import type { RecordContent } from '../records/kinds.ts';
import type { Annotation, FilingPart } from '../records/parts.ts';

export interface ListedRut extends ListedDetails {
  line: number;
  /** `76900101-8` if valid, else as written. */
  rut: string;
  name: string | null;
  valid: boolean;
}

/** The F29 of one month. A table may hold several taxpayers', or name none. */
export interface Filing {
  rut: Rut | null;
  part: FilingPart;
}

export interface FilingsContent {
  kind: 'filings';
  filings: Filing[];
  /** Null unless the file has that section. */
  annotations: Annotation[] | null;
}

export type Content =
  | RecordContent
  | { kind: 'ruts'; ruts: ListedRut[] }
  /** `text` is the list in UTF-8, for `readRegistry`. */
  | { kind: 'registry'; list: RegistryList; text: Uint8Array };

export interface FileReading {
  ok: true;
  fileName: string;
  kind: FileKind;
  /** Null where the file names no taxpayer, or several. */
  rut: Rut | null;
  /** A RUT in the file's name whose check digit is wrong. */
  mistypedRut: Rut | null;
  /** Null where the file names no month, or several. */
  period: Period | null;
  /** The month to propose for a register that names none. */
  likeliestPeriod: Period | null;
  /** Of what its kind counts: documents, returns, valid RUTs. */
  documents: number;
  /** The first 1,000. */
  problems: Problem[];
  problemCount: number;
  /** What was assumed or is worth a look, though no line is at fault. */
  notes: string[];
  profile: Partial<TaxpayerProfile>;
  generatedOn: CalendarDate | null;
  content: Content;
}

export type Reading = FileReading | RefusedFile;

/** What one reader finds; `readFile` fills in the rest. */
export type Found = Pick<FileReading, 'kind' | 'documents' | 'content'> &
  Partial<Pick<FileReading, 'rut' | 'period' | 'likeliestPeriod' | 'profile' | 'generatedOn'>>;
