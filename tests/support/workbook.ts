import writeXlsxFile from 'write-excel-file/node';

export type WorkbookCell = string | number | Date | null;

/** An XLSX with real numbers and dates, a sheet for each entry. */
export async function workbookOf(sheets: Record<string, WorkbookCell[][]>): Promise<Uint8Array> {
  const typed = (value: WorkbookCell) => (value instanceof Date ? { value, type: Date, format: 'dd-mm-yyyy' } : value);
  const all = Object.entries(sheets).map(([sheet, rows]) => ({ sheet, data: rows.map((row) => row.map(typed)) }));
  return writeXlsxFile(all).toBuffer();
}
