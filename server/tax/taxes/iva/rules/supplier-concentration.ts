import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { documentFindings } from '../../../engine/documents/document-findings.ts';
import { amountOf, counterpartyOf, documentsOf, largest } from '../../../engine/documents/hits.ts';
import { sheetsOf } from '../../../engine/facts/facts.ts';
import { netBySupplier, suppliersAbove } from '../../../engine/facts/suppliers.ts';
import { CLEAR, NOT_APPLICABLE, type RecordsRule, resultOf } from '../../../engine/rules/rule.ts';
import { formatMonths, yearly } from '../../../engine/rules/scopes.ts';
import { formatShare } from '../../../engine/rules/wording.ts';
import { sum } from '../../../rounding.ts';

export const supplierConcentration: RecordsRule = {
  id: 'supplier-concentration',
  title: 'Compras concentradas en un proveedor',
  class: 'signal',
  area: 'proveedores',
  description: 'Un proveedor supera el 50% de las compras de los últimos 12 meses. Requiere al menos seis de ellos.',
  basis: 'No es una infracción; DL 825 art. 23 N°5 si las operaciones no fueran reales',
  innocentCauses: ['Es una franquicia o una distribución exclusiva.', 'El proveedor es del mismo grupo.'],
  nextStep: 'Ten a mano el contrato y los pagos a este proveedor: de él depende la mayor parte del crédito.',
  check: yearly(['purchases'], 6, (months, { suppliers }) => {
    const sheets = sheetsOf(months, 'purchases');
    const all = sum(months, ({ purchases }) => purchases.netPurchases);
    if (all <= 0) return NOT_APPLICABLE;
    const [main] = suppliersAbove(netBySupplier(sheets, suppliers), all / 2, suppliers);
    if (!main) return CLEAR;
    const hits = documentsOf(sheets, [main.body]).get(main.body) ?? [];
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
