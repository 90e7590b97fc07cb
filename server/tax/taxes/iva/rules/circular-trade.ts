import { signOf } from '../../../../../lib/domain/document-types.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { NOT_APPLICABLE, resultOf } from '../../../engine/rule.ts';
import { formatShare } from '../../../engine/wording.ts';
import { documentFindings } from '../../../facts/documents/evidence.ts';
import { amountOf, cell, counterpartyOf, documentsOf, type Hit, largest } from '../../../facts/documents/hits.ts';
import { sheetsOf } from '../../../facts/facts.ts';
import { formatMonths, overTwelveMonths, type RecordsRule } from '../../../facts/scopes.ts';
import { sum } from '../../../rounding.ts';
import { netBySupplier, suppliersAbove, suppliersOf } from '../suppliers.ts';

const netOf = (hits: readonly Hit[]): number =>
  sum(hits, (hit) => signOf(cell(hit, 'type')) * (cell(hit, 'net') + (hit.sheet.documents.exempt[hit.row] ?? 0)));

export const circularTrade: RecordsRule = {
  id: 'circular-trade',
  title: 'Compras y ventas con el mismo RUT',
  class: 'signal',
  area: 'patrones',
  description:
    'En los últimos 12 meses, un mismo RUT supera el 10% de las compras y el 10% de las ventas, y el lado menor ' +
    'supera el 80% del mayor.',
  forClient: 'Una parte importante de sus compras y de sus ventas es con la misma empresa o persona.',
  basis: 'No es una infracción; DL 825 art. 23 N°5 si las operaciones no fueran reales',
  innocentCauses: ['Es una maquila: se vende el insumo y se compra el producto.', 'Son empresas del mismo grupo.'],
  nextStep: 'Documenta qué se compra y qué se vende a esta contraparte, y que los pagos ocurrieron en ambos sentidos.',
  gravity: 0.1,
  check: overTwelveMonths(['sales', 'purchases'], 1, (months, facts) => {
    const suppliers = suppliersOf(facts);
    const purchaseSheets = sheetsOf(months, 'purchases');
    const allBought = sum(months, ({ purchases }) => purchases.netPurchases);
    const allSold = sum(months, ({ sales }) => sales.netSales);
    if (allBought <= 0 || allSold <= 0) return NOT_APPLICABLE;
    const large = suppliersAbove(netBySupplier(purchaseSheets, suppliers), allBought / 10, suppliers);
    const salesTo = documentsOf(
      sheetsOf(months, 'sales'),
      large.map(({ body }) => body),
    );
    const findings = large.flatMap(({ body, net: bought }) => {
      const sales = salesTo.get(body) ?? [];
      const sold = netOf(sales);
      const [smaller, larger] = [Math.min(sold, bought), Math.max(sold, bought)];
      if (sold * 10 <= allSold || smaller * 5 <= larger * 4) return [];
      const purchases = documentsOf(purchaseSheets, [body]).get(body) ?? [];
      const word = () => ({
        subject: String(body),
        amount: amountOf(purchases),
        message:
          `En el lapso revisado (${formatMonths(months)}) se le compraron ${formatPesos(bought)} a ${counterpartyOf(largest(purchases))}, ` +
          `el ${formatShare(bought, allBought)} de las compras, y se le vendieron ${formatPesos(sold)}, el ` +
          `${formatShare(sold, allSold)} de las ventas. El lado menor es el ${formatShare(smaller, larger)} del mayor, ` +
          `y las compras dan ${formatPesos(amountOf(purchases))} de crédito.`,
      });
      const sideOf = ({ sheet }: Hit) => (purchaseSheets.includes(sheet) ? 'Compra' : 'Venta');
      return documentFindings(null, [...purchases, ...sales], word, sideOf);
    });
    return resultOf(findings);
  }),
};
