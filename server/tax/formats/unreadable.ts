/** `too-large` is a limit passed, a 413 over HTTP. The rest are faults of the file itself. */
export type RefusalCode = 'too-large' | 'empty' | 'unknown-kind' | 'unsupported' | 'damaged' | 'ambiguous';

export interface RefusedFile {
  ok: false;
  code: RefusalCode;
  /** In Spanish, naming the file. */
  message: string;
}

/** Ends the reading of a whole file. The message follows the file's name: `está vacío.` */
export class Unreadable extends Error {
  readonly code: RefusalCode;

  constructor(code: RefusalCode, predicate: string) {
    super(predicate);
    this.code = code;
  }
}

export const baseName = (path: string): string =>
  path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);

/** Any other error is a defect of ours, and is thrown on. */
export function refusalOf(name: string, error: unknown): RefusedFile {
  if (!(error instanceof Unreadable)) throw error;
  return { ok: false, code: error.code, message: `«${baseName(name)}» ${error.message}` };
}
