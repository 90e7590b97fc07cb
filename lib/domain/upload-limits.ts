const MIB = 1024 * 1024;

/** Checked by the client and again by the server. The command line has all but the first two. */
export const UPLOAD_LIMITS = {
  plainCsvBytes: 2 * MIB,
  fileBytes: 200 * MIB,
  unpackedBytes: 1024 * MIB,
  unpackedFileBytes: 500 * MIB,
  /** A workbook or a PDF. */
  unpackedDocumentBytes: 200 * MIB,
  archiveEntries: 30_000,
  archiveDepth: 4,
  pdfPages: 300,
  tableLines: 3_000_000,
  lineBytes: 64 * 1024,
} as const;

/** The refusal that a file earns by its name and size alone, if any. */
export function uploadSizeRefusal(name: string, bytes: number): string | null {
  if (/\.csv$/i.test(name) && bytes > UPLOAD_LIMITS.plainCsvBytes)
    return `«${name}» supera el máximo de 2 MB para un CSV. Comprímelo en un ZIP y súbelo de nuevo.`;
  if (bytes > UPLOAD_LIMITS.fileBytes)
    return `«${name}» supera el máximo de ${UPLOAD_LIMITS.fileBytes / MIB} MB por archivo. Divídelo en varios ZIP.`;
  return null;
}

/** How many RUTs can be screened or added in one request. */
export const MOST_LISTED_RUTS = 10_000;

export const MOST_LOGO_BYTES = 300 * 1024;

export const LOGO_TOO_HEAVY = 'El logo pesa más de 300 KB. Usa una imagen más liviana.';
