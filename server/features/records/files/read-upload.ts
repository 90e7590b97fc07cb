import type { TaughtLayout } from '../../../../lib/contracts/layouts.ts';
import type { FileResult } from '../../../../lib/contracts/query.ts';
import type { RutList } from '../../../../lib/contracts/screening.ts';
import type { FileKind } from '../../../../lib/domain/books.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { periodOf } from '../../../../lib/domain/calendar-date.ts';
import { formatPeriod, type Period } from '../../../../lib/domain/period.ts';
import { formatInteger } from '../../../../lib/domain/pesos.ts';
import { formatRut, type Rut } from '../../../../lib/domain/rut.ts';
import type { TaxpayerProfile } from '../../../../lib/domain/taxpayer-profile.ts';
import { MOST_LISTED_RUTS } from '../../../../lib/domain/upload-limits.ts';
import { type Meter, startStep } from '../../../infra/cpu/meter.ts';
import {
  baseName,
  booksOf,
  type FileReading,
  inArrivalOrder,
  type Leaf,
  type PlacementFault,
  partsOf,
  readFile,
  readingBudget,
  sourceDate,
  UNPACKING_BUDGET,
  unpack,
} from '../../../tax/intake/index.ts';
import { impossibleMonth, monthOfMisdated } from '../../../tax/intake/parts-of.ts';
import { teachableTable } from '../../../tax/intake/teaching.ts';
import { type PackedPart, packPart } from '../../../tax/stored/part.ts';

// Runs on the CPU pool. Files are unpacked one at a time, and only their encoded parts are kept.

export interface UploadedFile {
  name: string;
  bytes: Uint8Array;
}

/** What stands in where a file names no taxpayer or month. */
export interface Given {
  rut?: Rut;
  period?: Period;
}

export interface ReadRequest {
  files: UploadedFile[];
  given: Given;
  givenByFile: Map<string, Given>;
  today: CalendarDate;
  /** The date that the browser gives for the files. */
  modifiedOn: CalendarDate | null;
  layouts: TaughtLayout[];
  /** Shared with the caller: files read, then files known. */
  progress: Int32Array;
  meter: Meter;
}

/** What reading alone says of a file. */
type Described = Omit<
  FileResult,
  'outcome' | 'message' | 'queryId' | 'riskSubjectId' | 'periods' | 'replaces' | 'ruts'
>;

export interface RecordsFile extends Described {
  outcome: 'records';
  kind: FileKind;
  rut: Rut;
  parts: PackedPart[];
  profile: Partial<TaxpayerProfile>;
  generatedOn: CalendarDate | null;
  obtainedOn: CalendarDate | null;
  /** The month of its documents, where none is of the month that it is placed in. */
  misdatedFrom: Period | null;
}

export interface OtherFile extends Described {
  outcome: 'listed' | 'needs-subject' | 'needs-period' | 'refused' | 'too-large';
  message: string;
  ruts?: RutList['ruts'];
  /** A fault of ours, for the log. */
  defect?: unknown;
}

/** An F29 table of several taxpayers gives one for each, and so does a file of two books. */
export type ReadFile = RecordsFile | OtherFile;

const LONGEST_NAME = 400;
/** As in the profile's form. */
const LONGEST_LABEL = 200;
const PROBLEMS_PER_FILE = 100;
/** Past this many in one upload, each further file shows only its first. */
const PROBLEMS_PER_UPLOAD = 20_000;

const OUTCOME_OF_FAULT: Record<PlacementFault, OtherFile['outcome']> = {
  'needs-rut': 'needs-subject',
  'needs-period': 'needs-period',
  contradiction: 'refused',
  'no-records': 'refused',
};

/** PostgreSQL holds neither a NUL nor half of a surrogate pair. */
const storable = (text: string): string => text.replace(/[\p{Cc}\p{Cs}]/gu, ' ');

const storableProfile = (profile: Partial<TaxpayerProfile>): Partial<TaxpayerProfile> =>
  Object.fromEntries(
    Object.entries(profile).map(([field, value]) => [
      field,
      typeof value === 'string' ? storable(value).slice(0, LONGEST_LABEL) : value,
    ]),
  );

function unread(fileName: string, message: string, code = 'refused'): OtherFile {
  const nothing = { kind: null, rut: null, name: null, likeliestPeriod: null, documents: 0, problemCount: 0 };
  return { ...nothing, problems: [], notes: [], fileName, outcome: code === 'too-large' ? code : 'refused', message };
}

function place(reading: FileReading, leaf: Leaf, request: ReadRequest, problemsKept: number): ReadFile[] {
  const { fileName, kind, rut, likeliestPeriod, documents, problemCount, content, generatedOn, teachable } = reading;
  const given = { ...request.given, ...request.givenByFile.get(fileName) };
  const modifiedOn = leaf.modifiedOn && leaf.modifiedOn <= request.today ? leaf.modifiedOn : null;
  const problems = reading.problems
    .slice(0, problemsKept)
    .map(({ line, message }) => ({ line, message: storable(message) }));
  const name = reading.profile.name ?? null;
  const notes = [...reading.notes];
  const described = { fileName, kind, rut, name, likeliestPeriod, documents, problems, problemCount, notes, teachable };
  const say = (outcome: OtherFile['outcome'], predicate: string): OtherFile => ({
    ...described,
    outcome,
    message: `«${baseName(fileName)}» ${predicate}`,
  });

  if (content.kind === 'registry')
    return [say('refused', 'es una nómina del SII. Cárgala en el servidor con «sereno registry import ARCHIVO».')];
  if (content.kind === 'ruts') {
    if (content.ruts.length > MOST_LISTED_RUTS)
      return [say('refused', `trae más de ${formatInteger(MOST_LISTED_RUTS)} RUT. Divide la lista.`)];
    return [
      {
        ...say('listed', [`es una lista de ${formatInteger(documents)} RUT.`, ...notes].join(' ')),
        ruts: content.ruts,
      },
    ];
  }

  const placed = partsOf(reading, given);
  if (!placed.ok) return [{ ...described, outcome: OUTCOME_OF_FAULT[placed.code], message: placed.message }];
  const impossible = impossibleMonth(
    placed.taxpayers.flatMap(({ parts }) => parts),
    periodOf(request.today),
  );
  if (impossible) return [say('refused', impossible)];
  if (given.period && reading.period && given.period !== reading.period)
    notes.push(`El archivo dice que es de ${formatPeriod(reading.period)}, y quedó en ese mes.`);
  if (placed.otherRuts.length)
    notes.push(`No se guardaron las filas de otros RUT, como ${formatRut(placed.otherRuts[0] as Rut)}.`);
  return placed.taxpayers.map(({ rut, parts, profile }) => ({
    outcome: 'records',
    ...described,
    rut,
    parts: parts.map(packPart),
    profile: storableProfile(profile),
    generatedOn,
    obtainedOn: sourceDate(reading, parts, modifiedOn),
    misdatedFrom: monthOfMisdated(reading, parts),
  }));
}

async function readLeaf(leaf: Leaf, request: ReadRequest, problemsKept: number): Promise<ReadFile[]> {
  const fileName = storable(leaf.name.slice(-LONGEST_NAME));
  if (!leaf.ok) return [unread(fileName, leaf.message, leaf.code)];
  startStep(request.meter, baseName(fileName), readingBudget(leaf.bytes));
  try {
    const reading = await readFile(fileName, leaf.bytes, { layouts: request.layouts });
    if (reading.ok) return booksOf(reading).flatMap((book) => place(book, leaf, request, problemsKept));
    const teachable =
      ['unknown-kind', 'ambiguous'].includes(reading.code) && (await teachableTable(leaf.bytes)) !== null;
    return [{ ...unread(fileName, reading.message, reading.code), teachable }];
  } catch (defect) {
    return [{ ...unread(fileName, `«${baseName(fileName)}» no se pudo leer por un error inesperado.`), defect }];
  }
}

/** With `pastLimit`, an archive broke a limit and was not read to its end. */
export async function readUpload(request: ReadRequest): Promise<{ files: ReadFile[]; pastLimit?: OtherFile }> {
  const files: ReadFile[] = [];
  let problems = 0;
  let known = request.files.length;
  for (const { name, bytes } of inArrivalOrder(request.files)) {
    const leaves = await unpack(name, bytes, request.modifiedOn);
    for await (const leaf of leaves) {
      if (!leaf.ok && leaf.code === 'too-large')
        return { files: [], pastLimit: unread(storable(leaf.name), leaf.message, leaf.code) };
      for (const file of await readLeaf(leaf, request, problems < PROBLEMS_PER_UPLOAD ? PROBLEMS_PER_FILE : 1)) {
        if (leaf.entry.length > 0) file.member = { entry: leaf.entry, modifiedOn: leaf.modifiedOn };
        files.push(file);
        problems += file.problems.length;
      }
      startStep(request.meter, name, UNPACKING_BUDGET);
      Atomics.store(request.progress, 1, known + leaves.count - 1);
      Atomics.add(request.progress, 0, 1);
    }
    known += leaves.count - 1;
  }
  return { files };
}
