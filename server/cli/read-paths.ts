import { createReadStream } from 'node:fs';
import type { CalendarDate } from '../../lib/domain/calendar-date.ts';
import { isPeriod, type Period } from '../../lib/domain/period.ts';
import { formatCount } from '../../lib/domain/pesos.ts';
import { formatRut, type Rut, readRut, rutBody } from '../../lib/domain/rut.ts';
import { learnedProfile } from '../../lib/domain/taxpayer-profile.ts';
import {
  baseName,
  booksOf,
  type FileReading,
  ListedFacts,
  partsOf,
  type RefusedFile,
  readRegistry,
  refusalOf,
  rutsOf,
  sourceDate,
  unpack,
} from '../tax/intake/index.ts';
import { currentParts, documentsReplacedBy, slotOf } from '../tax/records/current-parts.ts';
import { kindOf } from '../tax/records/kinds.ts';
import type { Sourced } from '../tax/records/parts.ts';
import type { TaxpayerRecords } from '../tax/records/taxpayer-records.ts';
import { describeProblem, type FileProblem, type InputFile, inputFiles, readBytes, unusable } from './input-files.ts';
import { readBounded } from './read-bounded.ts';

export { type FileProblem, printProblems } from './input-files.ts';

interface Gathered {
  readings: { id: string; reading: FileReading; modifiedOn: CalendarDate | null }[];
  /** Read last, once it is known which RUTs matter. */
  lists: { file: InputFile; chunks: () => Iterable<Uint8Array> | AsyncIterable<Uint8Array> }[];
  problems: FileProblem[];
}

/** A file that the user named must be readable. One that merely lay in a folder or a ZIP is reported, and its month shows as missing. */
function setAside(file: InputFile, { code, message }: RefusedFile, problems: FileProblem[]): void {
  if (file.named || code === 'too-large') throw unusable(message, code);
  problems.push({ file: file.path, line: null, message: `${message} No se usó en la evaluación.` });
}

async function gatherFile(
  file: InputFile,
  { readings, lists, problems }: Gathered,
  read: typeof readBounded,
): Promise<void> {
  const opened = readBytes(file.path);
  if (!opened.ok) return setAside(file, opened, problems);
  const leaves = await unpack(baseName(file.path), opened.bytes);
  for await (const leaf of leaves) {
    const source = leaves.archive ? { path: `${file.path}/${leaf.name}`, named: false } : file;
    const reading = leaf.ok ? await read(leaf.name, leaf.bytes) : leaf;
    if (!reading.ok) setAside(source, reading, problems);
    else if (reading.content.kind === 'registry') {
      const { text } = reading.content;
      lists.push({ file: { ...source, path: source.path.replace(/\.(xlsx?|ods)$/i, '') }, chunks: () => [text] });
    } else if (reading.content.kind === 'ruts')
      problems.push({
        file: source.path,
        line: null,
        message: 'Es una lista de RUT, que no se usa en una evaluación.',
      });
    else
      for (const book of booksOf(reading))
        readings.push({ id: source.path, reading: book, modifiedOn: leaf.modifiedOn });
  }
}

async function gather(paths: readonly string[], read: typeof readBounded): Promise<Gathered> {
  const gathered: Gathered = { readings: [], lists: [], problems: [] };
  for (const file of inputFiles(paths)) {
    if (file.fault) setAside(file, { ok: false, code: 'damaged', message: file.fault }, gathered.problems);
    // By their own name the SII's lists are streamed, as they run to hundreds of megabytes.
    else if (/^PUB_(NOM|EMPRESAS)/i.test(baseName(file.path)))
      gathered.lists.push({ file, chunks: () => createReadStream(file.path, { highWaterMark: 2 ** 20 }) });
    else await gatherFile(file, gathered, read);
  }
  return gathered;
}

function taxpayerOf({ readings, problems }: Gathered, option: string | undefined): Rut {
  const given = option === undefined ? null : readRut(option);
  if (given && !given.ok) throw unusable(`--rut: ${given.message}`);
  if (readings.length === 0)
    throw unusable(
      ['No hay registros de compras o ventas ni F29 que evaluar.', ...problems.map(describeProblem)].join('\n'),
    );
  if (given) return given.rut;
  const fileOf = new Map(
    readings.flatMap(({ reading }) => rutsOf(reading).map((rut) => [rut, reading.fileName] as const)),
  );
  const [rut] = fileOf.keys();
  if (!rut) throw unusable('Ningún archivo dice de qué contribuyente es. Indícalo con --rut.');
  if (fileOf.size === 1) return rut;
  const named = [...fileOf].slice(0, 5).map(([other, file]) => `${formatRut(other)} («${baseName(file)}»)`);
  throw unusable(`Los archivos son de ${fileOf.size} contribuyentes: ${named.join(', ')}. Evalúa uno a la vez.`);
}

function place({ readings, problems }: Gathered, rut: Rut, period: Period | undefined): Sourced[] {
  const parts: Sourced[] = [];
  for (const { id, reading, modifiedOn } of readings) {
    const note = (message: string): number => problems.push({ file: id, line: null, message });
    const placement = partsOf(reading, { rut, period });
    if (!placement.ok && placement.code === 'no-records' && readings.length > 1) note(placement.message);
    else if (!placement.ok)
      throw unusable(
        placement.message + (placement.code === 'needs-period' ? ' Indícalo con --period.' : ''),
        placement.code,
      );
    else {
      const own = placement.taxpayers[0]?.parts ?? [];
      const origin = {
        id,
        name: baseName(reading.fileName),
        channel: 'file',
        obtainedOn: sourceDate(reading, own, modifiedOn),
      } as const;
      for (const part of own) parts.push({ ...part, origin });
      if (placement.otherRuts.length > 0)
        note(`Se omitieron las filas de ${formatCount(placement.otherRuts.length, 'contribuyente')} más.`);
    }
    for (const problem of reading.problems) problems.push({ file: id, ...problem });
    const unlisted = reading.problemCount - reading.problems.length;
    if (unlisted > 0) note(`Hay ${formatCount(unlisted, 'problema')} más.`);
    reading.notes.forEach(note);
  }
  return parts;
}

/** With nobody to ask, the fuller copy of a month stays. */
function withoutEmptierCopies(parts: Sourced[], problems: FileProblem[]): Sourced[] {
  const counted = (part: Sourced) => ({
    kind: part.kind,
    documents: 0,
    documentsByType: {},
    ...kindOf(part).totals(part),
  });
  const kept: Sourced[] = [];
  for (const part of parts) {
    const rivals =
      kindOf(part).replaced === 'unless-fewer' ? kept.filter((other) => slotOf(other) === slotOf(part)) : [];
    const own = rivals.length > 0 && counted(part);
    const held = own ? documentsReplacedBy(own, rivals.map(counted)) : 0;
    if (!own || own.documents >= held) kept.push(part);
    else {
      const message = `«${part.origin.name}» no se usó: trae ${formatCount(own.documents, 'documento')}, y «${rivals.at(-1)?.origin.name}», del mismo libro y mes, trae más. Si el correcto es este, quita el otro.`;
      problems.push({ file: part.origin.id, line: null, message });
    }
  }
  return kept;
}

/** Downloading a month twice is routine. It deserves a word only when the file that gives way had other documents. */
function reportReplaced(parts: Sourced[], problems: FileProblem[]): void {
  const current = new Set(currentParts(parts));
  for (const part of parts) {
    if (!('documents' in part) || current.has(part) || part.onlyType) continue;
    const later = parts.findLast((other) => slotOf(other) === slotOf(part) && 'onlyType' in other && !other.onlyType);
    if (!later || !('documents' in later)) continue;
    const kept = new Set(later.documents.folio);
    if (part.documents.folio.every((folio) => kept.has(folio))) continue;
    const message = `«${part.origin.name}» no se usó: lo reemplaza «${later.origin.name}», del mismo libro y mes, que no trae todos sus documentos.`;
    problems.push({ file: part.origin.id, line: null, message });
  }
}

async function listedFacts({ lists, problems }: Gathered, rut: Rut, parts: Sourced[]): Promise<ListedFacts> {
  const facts = new ListedFacts();
  const only = new Set([rutBody(rut)]);
  for (const part of lists.length > 0 ? parts : [])
    if ('documents' in part && part.book.startsWith('purchases'))
      for (let row = 0; row < part.documents.count; row++) only.add(part.documents.rutBody[row] as number);
  for (const { file, chunks } of lists) {
    try {
      for await (const batch of readRegistry(file.path, chunks(), { only })) {
        facts.add(batch);
        for (const problem of batch.problems) problems.push({ file: file.path, ...problem });
      }
    } catch (error) {
      setAside(file, refusalOf(file.path, error), problems);
    }
  }
  return facts;
}

/** One taxpayer's records from files, folders and ZIPs. Throws a `Refusal` when they are unusable. */
export async function readPaths(
  paths: readonly string[],
  options: { rut?: string; period?: string; read?: typeof readBounded } = {},
): Promise<{ records: TaxpayerRecords; problems: FileProblem[] }> {
  if (options.period !== undefined && !isPeriod(options.period))
    throw unusable(`--period: «${options.period}» no es un período. Escríbelo como 2026-05.`);
  const gathered = await gather(paths, options.read ?? readBounded);
  const rut = taxpayerOf(gathered, options.rut);
  const parts = withoutEmptierCopies(place(gathered, rut, options.period), gathered.problems);
  reportReplaced(parts, gathered.problems);
  const facts = await listedFacts(gathered, rut, parts);
  const profile = facts.profileOf(rutBody(rut));
  for (const { reading } of gathered.readings)
    Object.assign(profile, learnedProfile(profile, reading.profile, { onlyEmpty: !reading.generatedOn }));
  return { records: { rut, parts, profile, suppliers: facts.suppliers() }, problems: gathered.problems };
}
