import { formatInteger } from '../../../lib/domain/pesos.ts';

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

/** In a spreadsheet `line` is the row, and in a PDF the page. */
export interface Problem {
  line: number;
  message: string;
}

const MOST_KEPT = 1000;
const MOST_BORNE = 100_000;

/** What a reader has to say beside its result. */
export class ProblemLog {
  readonly problems: Problem[] = [];
  readonly notes: string[] = [];
  count = 0;

  add(line: number, message: string): void {
    if (this.count++ < MOST_KEPT) this.problems.push({ line, message });
    if (this.count <= MOST_BORNE) return;
    const [first] = this.problems;
    throw new Unreadable(
      'damaged',
      `tiene más de ${formatInteger(MOST_BORNE)} filas con problemas. La primera es la línea ${first?.line}. ${first?.message}`,
    );
  }
}

/** A file's own text inside a message: short, and with no control characters to reach a terminal. */
export function quoted(text: string): string {
  const plain = text.slice(0, 60).replace(/\p{Cc}/gu, ' ');
  return `«${plain}${text.length > 60 ? '…' : ''}»`;
}
