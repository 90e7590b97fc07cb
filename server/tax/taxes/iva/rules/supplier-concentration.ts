import { signOf } from '../../../../../lib/domain/document-types.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { CLEAR, NOT_APPLICABLE, resultOf } from '../../../engine/rule.ts';
import { formatShare } from '../../../engine/wording.ts';
import { purchaseCategoryAt } from '../../../facts/batches.ts';
import { documentFindings } from '../../../facts/documents/evidence.ts';
import { amountOf, counterpartyOf, documentsOf, largest } from '../../../facts/documents/hits.ts';
import { sheetsOf } from '../../../facts/facts.ts';
import { formatMonths, overTwelveMonths, type RecordsRule } from '../../../facts/scopes.ts';
import { importEntry, inCategory, none } from '../../../forms/f29/measures.ts';
import type { Documents } from '../../../records/rcv/documents.ts';
import { sum } from '../../../rounding.ts';
import { netBySupplier, suppliersAbove, suppliersOf } from '../suppliers.ts';

const isEveryday = (documents: Documents, row: number): boolean =>
  documents.type[row] !== 914 && purchaseCategoryAt(documents, row) !== 'fixed-asset';

export const supplierConcentration: RecordsRule = {
  id: 'supplier-concentration',
  title: 'Compras concentradas en un proveedor',
  class: 'signal',
  area: 'proveedores',
  description:
    'Un proveedor supera el 50% de las compras de los últimos 12 meses, sin contar importaciones ni activo fijo. Requiere al menos seis de ellos.',
  forClient: 'Más de la mitad de sus compras es a un solo proveedor.',
  basis: 'No es una infracción; DL 825 art. 23 N°5 si las operaciones no fueran reales',
  innocentCauses: ['Es una franquicia o una distribución exclusiva.', 'El proveedor es del mismo grupo.'],
  nextStep: 'Ten a mano el contrato y los pagos a este proveedor: de él depende la mayor parte del crédito.',
  check: overTwelveMonths(['purchases'], 6, (months, facts) => {
    const suppliers = suppliersOf(facts);
    const sheets = sheetsOf(months, 'purchases');
    const all = sum(
      months.flatMap(({ purchases }) => purchases.batches).filter(none(importEntry, inCategory('fixed-asset'))),
      ({ type, net, exempt }) => signOf(type) * (net + exempt),
    );
    if (all <= 0) return NOT_APPLICABLE;
    const [main] = suppliersAbove(netBySupplier(sheets, suppliers, isEveryday), all / 2, suppliers);
    if (!main) return CLEAR;
    const hits = (documentsOf(sheets, [main.body]).get(main.body) ?? []).filter(({ sheet, row }) =>
      isEveryday(sheet.documents, row),
    );
    return resultOf(
      documentFindings(null, hits, () => ({
        subject: String(main.body),
        message:
          `${counterpartyOf(largest(hits))} concentra el ${formatShare(main.net, all)} de las compras de ` +
          `${formatMonths(months)}: ${formatPesos(main.net)} de ${formatPesos(all)}, con ` +
          `${formatPesos(amountOf(hits))} de IVA.`,
      })),
    );
  }),
};
