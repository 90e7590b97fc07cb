import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import type { Rut } from '../../../lib/domain/rut.ts';
import type { Problem, RefusedFile } from '../formats/problems.ts';
import type { RegistryList } from '../lists/registry/lists.ts';
import type { RutsContent } from '../lists/rut-list.ts';
import type { Found } from '../records/kind.ts';
import type { RecordContent } from '../records/kinds.ts';
import type { RecordPart } from '../records/parts.ts';

export type Content =
  | RecordContent
  | RutsContent
  /** `text` is the list in UTF-8, for `readRegistry`. */
  | { kind: 'registry'; list: RegistryList; text: Uint8Array };

export interface FileReading extends Required<Found<Content>> {
  ok: true;
  fileName: string;
  /** A RUT in the file's name whose check digit is wrong. */
  mistypedRut: Rut | null;
  /** The first 1,000. */
  problems: Problem[];
  problemCount: number;
  /** What was assumed or is worth a look, though no line is at fault. */
  notes: string[];
  /** The other book of the same month, where the file holds both the sales and the purchases. */
  other?: FileReading;
}

export type Reading = FileReading | RefusedFile;

export const booksOf = (reading: FileReading): FileReading[] => [reading, reading.other ?? []].flat();

/** Before it, a date is only an archiver's way of giving none. */
const EARLIEST_MONTH = '2010-01';

/** When a file's records were obtained: the date that it states, else its own if its last month had begun by then. */
export function sourceDate(
  { generatedOn }: FileReading,
  parts: readonly RecordPart[],
  modifiedOn: CalendarDate | null,
): CalendarDate | null {
  const months = parts.flatMap((part) => ('period' in part ? part.period : []));
  const isCredible = modifiedOn && [EARLIEST_MONTH, ...months].every((month) => month <= modifiedOn);
  return generatedOn ?? (isCredible ? modifiedOn : null);
}
