import type { RutList } from '../../../../lib/contracts/screening.ts';
import { formatInteger } from '../../../../lib/domain/pesos.ts';
import { MOST_LISTED_RUTS } from '../../../../lib/domain/upload-limits.ts';
import { ProblemLog, Unreadable } from '../../../tax/formats/problems.ts';
import { readRutList } from '../../../tax/lists/rut-list.ts';

/** Runs on the CPU pool. */
export function readPasted(text: string): RutList | { refusal: string } {
  const log = new ProblemLog();
  try {
    const content = readRutList(Buffer.from(text), log, { isSurelyList: true })?.content;
    if (!content) return { refusal: 'El texto no es una lista de RUT. Pega uno por línea.' };
    if (content.ruts.length > MOST_LISTED_RUTS)
      return { refusal: `El texto trae más de ${formatInteger(MOST_LISTED_RUTS)} RUT. Divide la lista.` };
    return { ruts: content.ruts, problems: log.problems, notes: log.notes };
  } catch (error) {
    if (error instanceof Unreadable) return { refusal: `El texto ${error.message}` };
    throw error;
  }
}
