import { formatInteger } from '../../../lib/domain/pesos.ts';
import { Unreadable } from './unreadable.ts';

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
