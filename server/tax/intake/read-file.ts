import { formatRut } from '../../../lib/domain/rut.ts';
import { UPLOAD_LIMITS } from '../../../lib/domain/upload-limits.ts';
import { asBuffer, isGzip, isPdf, isWorkbook, toUtf8 } from '../formats/bytes.ts';
import { isWebPage, openingOf, refuseForeignText, refuseKnownBinary } from '../formats/foreign-files.ts';
import { ProblemLog, quoted, refusalOf, Unreadable } from '../formats/problems.ts';
import { headOf, isLikeARow } from '../formats/table/header.ts';
import { countOf, LF } from '../formats/table/rows.ts';
import { gunzip, tooLargeUnpacked } from '../formats/zip/zip.ts';
import { type FileName, readFileName } from '../records/file-name.ts';
import type { Found } from '../records/kind.ts';
import { rutsOf } from './parts-of.ts';
import { hasKnownHeader, markIncomplete, readTable, registryIn, unknownTable } from './read-table.ts';
import type { Content, Reading } from './reading.ts';

interface Read {
  found: Found<Content>;
  log: ProblemLog;
}

/** Past this, a text is decoded only if its first bytes show records. No list of clients or web page is so long. */
const LARGE_TEXT_BYTES = 20 * 1024 * 1024;

/** The first sheet with records, else the first with RUTs. Any other that holds records is named, so that none is lost unseen. */
async function readWorkbook(bytes: Uint8Array, name: FileName): Promise<Read> {
  const { readSheets } = await import('../formats/table/spreadsheet.ts');
  const faults: Unreadable[] = [];
  const sheets = await readSheets(bytes);
  const tables = sheets.flatMap((sheet) => {
    try {
      const log = new ProblemLog();
      const found = readTable(sheet.text, name, log);
      return found ? [{ sheet: sheet.name, found, log }] : [];
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      faults.push(error);
      return [];
    }
  });
  const withRecords = tables.filter(({ found }) => found.kind !== 'rut-list');
  const chosen = withRecords[0] ?? (faults.length > 0 ? undefined : tables[0]);
  if (!chosen) throw faults[0] ?? unknownTable(sheets.map(({ text }) => text));
  for (const { sheet, found } of withRecords.length > 0 ? withRecords.slice(1) : tables.slice(1)) {
    const message = `Solo se leyó la hoja ${quoted(chosen.sheet)}. Guarda la hoja ${quoted(sheet)} como un archivo aparte.`;
    // It may be the rest of the same record.
    if (found.kind === chosen.found.kind && found.kind !== 'f29') markIncomplete(chosen.found, chosen.log, 1, message);
    else chosen.log.add(1, message);
  }
  for (const { name, text } of sheets)
    if (
      !tables.some(({ sheet }) => sheet === name) &&
      headOf(text)
        .toString()
        .split('\n', 50)
        .filter((row) => isLikeARow([row])).length > 0
    )
      chosen.log.add(
        1,
        `La hoja ${quoted(name)} trae datos que no se reconocen, y no se leyó. Súbela como un archivo aparte.`,
      );
  return chosen;
}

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
    const found = readTable(rows, name, log);
    // Any page, an error included, may show a RUT.
    if (found && found.kind !== 'rut-list') {
      if (isCut)
        markIncomplete(found, log, countOf(rows, LF), 'La página termina a mitad de su tabla. Descárgala de nuevo.');
      return { found, log };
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
  const found = readTable(text, name, log);
  if (!found) throw unknownTable([text]);
  return { found, log };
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
    const { found, log } = await readContent(isGzip(bytes) ? gunzip(bytes) : bytes, name);
    return {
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
    };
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
