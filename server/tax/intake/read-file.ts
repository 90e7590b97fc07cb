import { formatRut } from '../../../lib/domain/rut.ts';
import { UPLOAD_LIMITS } from '../../../lib/domain/upload-limits.ts';
import { asBuffer, isGzip, isPdf, isWorkbook, toUtf8 } from '../formats/bytes.ts';
import { isWebPage, openingOf, refuseForeignText, refuseKnownBinary } from '../formats/foreign-files.ts';
import { ProblemLog, refusalOf, Unreadable } from '../formats/problems.ts';
import { headOf, isLikeARow } from '../formats/table/header.ts';
import { countOf, LF } from '../formats/table/rows.ts';
import { gunzip, tooLargeUnpacked } from '../formats/zip/zip.ts';
import { type FileName, readFileName } from '../records/file-name.ts';
import type { Found } from '../records/kind.ts';
import { rutsOf } from './parts-of.ts';
import { type Read, readSheet, readWorkbook } from './read-sheets.ts';
import { hasKnownHeader, markIncomplete, registryIn, unknownTable } from './read-table.ts';
import type { Content, FileReading, Reading } from './reading.ts';

/** Past this, a text is decoded only if its first bytes show records. No list of clients or web page is so long. */
const LARGE_TEXT_BYTES = 20 * 1024 * 1024;

async function readContent(bytes: Uint8Array, name: FileName): Promise<Read> {
  if (bytes.length > UPLOAD_LIMITS.unpackedFileBytes) throw tooLargeUnpacked(UPLOAD_LIMITS.unpackedFileBytes);
  if (isWorkbook(bytes)) return readWorkbook(bytes, name);
  const log = new ProblemLog();
  if (isPdf(bytes)) {
    const { readPdf } = await import('../records/returns/pdf/read-pdf.ts');
    return { found: await readPdf(bytes, log), log };
  }
  refuseKnownBinary(bytes);
  if (bytes.length > LARGE_TEXT_BYTES) {
    const head = toUtf8(headOf(asBuffer(bytes)));
    if (isWebPage(openingOf(head))) throw new Unreadable('too-large', 'es una página web de más de 20 MB.');
    refuseForeignText(head);
    const list = registryIn(head, asBuffer(bytes));
    if (list) return { found: list, log };
    if (!hasKnownHeader(head, name)) throw unknownTable([head]);
  }
  const text = toUtf8(bytes);
  const opening = openingOf(text);
  if (isWebPage(opening)) {
    const { pageRows } = await import('../formats/html/page-rows.ts');
    const { rows, isCut } = pageRows(text);
    const read = readSheet(rows, name);
    // Any page, an error included, may show a RUT.
    if (read && read.found.kind !== 'rut-list') {
      const last = read.other ?? read;
      if (isCut)
        markIncomplete(
          last.found,
          last.log,
          countOf(rows, LF),
          'La página termina a mitad de su tabla. Descárgala de nuevo.',
        );
      return read;
    }
    if (
      rows
        .toString()
        .split('\n')
        .some((row) => isLikeARow([row]))
    )
      throw unknownTable([rows]);
  }
  refuseForeignText(text, opening);
  const read = readSheet(text, name);
  if (!read) throw unknownTable([text]);
  return read;
}

/** The taxpayer, from the content or else the name. They must not disagree. */
function ownerOf({ content, rut }: Found<Content>, name: FileName): string | null {
  if (content.kind === 'ruts' || content.kind === 'registry') return null;
  const several = !rut && rutsOf({ rut: null, content }).length > 0;
  if (rut && name.rut && rut !== name.rut)
    throw new Unreadable(
      'ambiguous',
      `lleva en su nombre el RUT ${formatRut(name.rut)}, pero su contenido es del RUT ${formatRut(rut)}.`,
    );
  return several ? null : (rut ?? name.rut);
}

/** Tells a file's kind by its content and reads it. Bad input is a refusal or a problem, never an exception. */
export async function readFile(
  fileName: string,
  bytes: Uint8Array,
  options: Pick<FileName, 'fetched' | 'layouts'> = {},
): Promise<Reading> {
  try {
    const name = { ...readFileName(fileName), ...options };
    const readingOf = ({ found, log, other }: Read): FileReading => ({
      ok: true,
      fileName,
      period: null,
      likeliestPeriod: null,
      profile: {},
      generatedOn: null,
      teachable: false,
      ...found,
      rut: ownerOf(found, name),
      mistypedRut: name.mistypedRut,
      problems: log.problems.sort((a, b) => a.line - b.line),
      problemCount: log.count,
      notes: log.notes,
      ...(other && { other: readingOf(other) }),
    });
    return readingOf(await readContent(isGzip(bytes) ? gunzip(bytes) : bytes, name));
  } catch (error) {
    return refusalOf(fileName, error);
  }
}

const MEGABYTE = 2 ** 20;

/** A PDF or a workbook. A library reads it, and a small one can ask that library for any amount of work. */
export const isPackedDocument = (bytes: Uint8Array): boolean => isWorkbook(bytes) || isPdf(bytes);

/** Several times what an honest file of this size takes on a busy laptop. */
export function readingBudget(bytes: Uint8Array): { ms: number; bytes: number } {
  const megabytes = bytes.length / MEGABYTE;
  const budget = (secondsEach: number, memory: number) => ({
    ms: (20 + secondsEach * megabytes) * 1000,
    bytes: memory * MEGABYTE,
  });
  if (isWorkbook(bytes)) return budget(10, Math.min(1000, 350 + 60 * megabytes));
  if (isPdf(bytes)) return budget(1, Math.min(1000, 350 + 6 * megabytes));
  // An F29 table takes far more for each byte than a register does.
  return budget(5, 900 + 4 * megabytes);
}

/** Archives have limits of their own, which this only backs. */
export const UNPACKING_BUDGET = { ms: 120_000, bytes: 2048 * MEGABYTE };
