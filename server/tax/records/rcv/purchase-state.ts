import { BOOK_LABELS, type Book } from '../../../../lib/domain/books.ts';
import type { ProblemLog } from '../../formats/problems.ts';
import type { Header } from '../../formats/table/header.ts';
import { type Documents, PurchaseUse } from './documents.ts';

/** Columns of every state's download that an analyst has little use for: with them all, nobody pruned the file. */
const SELDOM_KEPT = ['fecharecepcion', 'codigoivanorec', 'imptosinderechoacredito', 'nceondesobrefactdecompra'];

export const ASSUMED_REGISTERED =
  'Se leyó como compras en estado Registro. Si es de otra pestaña del SII, agrega PENDIENTE, RECLAMADO o NO_INCLUIR a su nombre.';

/** Only REGISTRO has the tobacco columns; RECLAMADO dates the claim instead of the receipt, and PENDIENTE neither. */
function stateByContent(keys: string[], documents: Documents, named: Book | null): Book | null {
  if (documents.count > 0 && documents.purchaseUse.every((use) => use === PurchaseUse.Excluded))
    return 'purchases-excluded';
  if (keys.some((key) => key.startsWith('tabacos'))) return 'purchases';
  const acknowledged = keys.includes('fechaacuse');
  if (keys.includes('fechareclamo')) return acknowledged ? null : 'purchases-claimed';
  if (!SELDOM_KEPT.every((key) => keys.includes(key))) return null;
  if (!acknowledged) return 'purchases-pending';
  // REGISTRO less its tobacco columns looks the same, and its name is then the better witness.
  return named ? null : 'purchases-excluded';
}

/** Only REGISTRO gives credit, so a file is taken for it only when neither its name nor its content says otherwise. */
export function purchaseState(header: Header, documents: Documents, named: Book | null, log: ProblemLog): Book {
  if (named && named !== 'purchases') return named;
  const shown = stateByContent(header.keys, documents, named);
  if (!shown && !named) log.notes.push(ASSUMED_REGISTERED);
  if (!shown || shown === 'purchases') return 'purchases';
  const readAs = `se leyó como «${BOOK_LABELS[shown]}», que no dan crédito fiscal`;
  if (named) log.add(header.line, `El nombre dice REGISTRO, pero el contenido es de otra pestaña del SII: ${readAs}.`);
  else log.notes.push(`Por sus columnas, ${readAs}.`);
  return shown;
}
