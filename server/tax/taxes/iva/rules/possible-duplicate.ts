import { isCreditNote } from '../../../../../lib/domain/document-types.ts';
import { groupBy } from '../../../../../lib/domain/group-by.ts';
import { formatPeriod, type Period } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { invoicesWithVat, purchasesByMonth } from '../../../facts/documents/evidence.ts';
import {
  byAge,
  cell,
  counterpartyOf,
  documentOf,
  hitsOfType,
  invoiceVatAt,
  leadIn,
  undoneBy,
} from '../../../facts/documents/hits.ts';
import { findRepeats, type Repeat } from '../../../facts/documents/repeats.ts';
import { sheetsOf } from '../../../facts/facts.ts';
import type { RecordsRule } from '../../../facts/scopes.ts';
import type { Documents } from '../../../records/rcv/documents.ts';
import { isCounterparty } from '../suppliers.ts';

const givesCredit = (documents: Documents, row: number): boolean =>
  invoiceVatAt(documents, row) > 0 && isCounterparty(documents.rutBody[row] ?? 0);

/** Within a month, the higher folio is the repeat, whichever row came first. */
function higherFolioLast(repeats: Repeat[]): Repeat[] {
  return [...groupBy(repeats, ({ first }) => first)].flatMap(([listedFirst, rest]) => {
    const [first = listedFirst, ...later] = [listedFirst, ...rest].sort(byAge);
    const folios = new Set([cell(first, 'folio')]);
    return later.flatMap((hit) => {
      if (folios.has(cell(hit, 'folio'))) return [];
      folios.add(cell(hit, 'folio'));
      return { sheet: hit.sheet, row: hit.row, amount: hit.amount, first };
    });
  });
}

export const possibleDuplicate: RecordsRule = {
  id: 'possible-duplicate',
  title: 'Posible factura duplicada',
  class: 'signal',
  area: 'proveedores',
  description:
    'Dos facturas tienen el mismo emisor, fecha y total, con distinto folio, y ninguna nota de crédito anula una.',
  forClient: 'Un proveedor emitió dos facturas del mismo día y monto, que podrían ser una sola compra.',
  basis: 'DL 825 arts. 23 N°1 y 23 N°5',
  innocentCauses: ['Son cobros recurrentes por el mismo monto.', 'Corresponden a sucursales o contratos distintos.'],
  nextStep: 'Compara el detalle de ambas facturas; si son la misma operación, pide al proveedor una nota de crédito.',
  check(facts) {
    const sheets = sheetsOf(facts.months, 'purchases');
    const repeats = findRepeats(sheets, ['date', 'total'], givesCredit);
    // A credit note from that supplier for the same total makes one repeat a reissue.
    const isReissue = undoneBy(repeats.length > 0 ? hitsOfType(sheets, isCreditNote) : []);
    const suspects = higherFolioLast(repeats)
      .sort(byAge)
      .filter((repeat) => !isReissue(repeat));
    const word = (hits: Repeat[], example: Repeat, period: Period) => ({
      message:
        `En ${formatPeriod(period)} hay ${invoicesWithVat(hits)}, con el mismo emisor, fecha y total que otra. ` +
        `${leadIn(hits)} ${documentOf(example)}, de ${counterpartyOf(example)}, por ` +
        `${formatPesos(cell(example, 'total'))}, igual que la N° ${cell(example.first, 'folio')}.`,
    });
    return purchasesByMonth(facts, suspects, word, ({ first }) => `Igual al folio ${cell(first, 'folio')}`);
  },
};
