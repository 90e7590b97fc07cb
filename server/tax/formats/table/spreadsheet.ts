import { UPLOAD_LIMITS } from '../../../../lib/domain/upload-limits.ts';
import { asBuffer, isZip } from '../bytes.ts';
import { Unreadable } from '../problems.ts';
import { isOfficeDocument, tooLargeUnpacked, zipEntries } from '../zip/zip.ts';
import { CELL_SEPARATOR } from './header.ts';

export interface Sheet {
  name: string;
  /** A line for each row, so that the text readers serve spreadsheets too. */
  text: Buffer;
}

/** The library lays a sheet out in full, so one far cell would cost gigabytes. */
const MOST_CELLS = 30_000_000;
const MOST_LETTERS = 64_000_000;

function cellsSpanned(xml: string): number {
  let [rows, columns] = [0, 0];
  for (const [, letters = '', row] of xml.matchAll(/\sr\s*=\s*["']([A-Z]*)(\d+)["']/g)) {
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  return rows * Math.max(columns, 8);
}

/** Unpacks every member once under our own limits, since the library trusts the sizes that a ZIP declares. */
async function checkWorkbook(bytes: Uint8Array): Promise<void> {
  const entries = await zipEntries(bytes);
  if (!isOfficeDocument(entries))
    throw new Unreadable('unsupported', 'es un ZIP: hay que descomprimirlo antes de leerlo.');
  const mimetype = await entries.find(({ name }) => name === 'mimetype')?.read();
  if (
    !entries.some(({ name }) => name === 'xl/workbook.xml') &&
    !(mimetype && asBuffer(mimetype).includes('spreadsheet'))
  )
    throw new Unreadable(
      'unsupported',
      'es un documento de Office u OpenDocument que no es una planilla .xlsx ni .ods. Guárdalo como .xlsx o CSV.',
    );
  if (entries.reduce((sum, { size }) => sum + size, 0) > UPLOAD_LIMITS.unpackedDocumentBytes)
    throw tooLargeUnpacked(UPLOAD_LIMITS.unpackedDocumentBytes);
  let cells = 0;
  for (const entry of entries) cells += cellsSpanned(asBuffer(await entry.read()).toString('latin1'));
  if (cells > MOST_CELLS)
    throw new Unreadable('too-large', 'tiene demasiadas filas y columnas. Guárdalo como CSV y comprímelo en un ZIP.');
}

/** A workbook keeps a repeated text once, so a small file can spell out to gigabytes. */
function refuseIfTooMuchText(sheets: unknown[][][]): void {
  let letters = 0;
  for (const rows of sheets)
    for (const row of rows) for (const cell of row) if (typeof cell === 'string') letters += cell.length;
  if (letters > MOST_LETTERS)
    throw new Unreadable('too-large', 'tiene demasiado texto en sus celdas. Deja solo las columnas del registro.');
}

/**
 * An Excel set to English turns `04/05/2026` into 5 April and leaves `14/05/2026` as text. Text dates that all have a
 * day above 12, in one column with real dates that never do, show that this happened.
 */
function hasSwappedDates(rows: unknown[][]): boolean {
  const [withText, withDates] = [new Set<number>(), new Set<number>()];
  for (const row of rows)
    for (const [column, cell] of row.entries()) {
      const day = typeof cell === 'string' ? Number(/^(\d{1,2})[/-]\d{1,2}[/-]\d{4}/.exec(cell)?.[1]) : Number.NaN;
      if (day <= 12 || (cell instanceof Date && cell.getUTCDate() > 12)) return false;
      if (day > 12) withText.add(column);
      if (cell instanceof Date) withDates.add(column);
    }
  return [...withText].some((column) => withDates.has(column));
}

function cellText(cell: unknown, swapDates: boolean): string {
  if (cell instanceof Date) {
    const [year, month, day] = [cell.getUTCFullYear(), cell.getUTCMonth() + 1, cell.getUTCDate()];
    return (swapDates ? [year, day, month] : [year, month, day]).map((part) => String(part).padStart(2, '0')).join('-');
  }
  // Six decimals, so that 1.234 is not taken for a thousand and more.
  if (typeof cell === 'number') return cell.toFixed(6).replace(/\.0+$/, '');
  const text = String(cell ?? '').replace(/\p{Cc}+/gu, ' ');
  return text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
}

function sheetText(rows: unknown[][]): Buffer {
  // An Excel that expects commas opens the SII's file with each line in the first column, cut only at its commas.
  const unsplit = rows.slice(0, 30).some(([first, second]) => String(first).split(';').length > 2 && !second);
  const swapDates = hasSwappedDates(rows);
  const lines = rows.map((row) =>
    unsplit
      ? row.filter((cell) => cell !== null).join(',')
      : row.map((cell) => cellText(cell, swapDates)).join(CELL_SEPARATOR),
  );
  return Buffer.from(`${lines.join('\n')}\n`);
}

export async function readSheets(bytes: Uint8Array): Promise<Sheet[]> {
  if (isZip(bytes)) await checkWorkbook(bytes);
  const { read } = await import('hucre');
  const { sheets } = await read(bytes).catch(() => {
    const cause = isZip(bytes)
      ? 'es una planilla dañada'
      : 'es un archivo de Office dañado, incompleto o protegido con contraseña';
    throw new Unreadable('damaged', `${cause}. Ábrelo en Excel y guárdalo de nuevo como .xlsx, sin contraseña.`);
  });
  refuseIfTooMuchText(sheets.map(({ rows }) => rows));
  return sheets.map(({ name, rows }) => ({ name, text: sheetText(rows) }));
}
