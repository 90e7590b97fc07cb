import { groupBy } from '../../../../../lib/domain/group-by.ts';
import { lackIf, resultOf } from '../../../engine/rule.ts';
import { formatShare, paragraph } from '../../../engine/wording.ts';
import { documentFindings, invoicesWithVat } from '../../../facts/documents/evidence.ts';
import { amountOf, type Hit, invoiceVatAt } from '../../../facts/documents/hits.ts';
import { formatMonths, overTwelveMonths, type RecordsRule } from '../../../facts/scopes.ts';
import { PurchaseUse } from '../../../records/rcv/documents.ts';
import type { SupplierFacts } from '../../../records/taxpayer-records.ts';
import { sum } from '../../../rounding.ts';
import { scanBySupplier, supplierFactsOf, suppliersOf } from '../suppliers.ts';

const MOST_PERCENT = 10;
const SUPERMARKET = 471_100;
/** The SII's activity codes for the sale, repair, parts, fuel and rental of cars. */
const CAR_ACTIVITIES = [451_001, 451_002, 452_002, 453_000, 473_000, 771_000];

const UNKNOWN = 0;
const UNRESTRICTED = 1;
const SELLS_GROCERIES = 2;
const SERVES_CARS = 3;

function tradeOf(known: SupplierFacts | undefined): number {
  const codes = known?.activityCodes;
  if (!codes) return UNKNOWN;
  if (codes.includes(SUPERMARKET)) return SELLS_GROCERIES;
  return codes.some((code) => CAR_ACTIVITIES.includes(code)) ? SERVES_CARS : UNRESTRICTED;
}

export const restrictedCredit: RecordsRule = {
  id: 'restricted-credit',
  title: 'Compras con crédito restringido',
  class: 'signal',
  area: 'proveedores',
  description:
    'Más del 10% del crédito de los últimos 12 meses es de supermercados, o de proveedores cuya actividad es la venta, el arriendo, el combustible o la ' +
    'reparación de automóviles.',
  forClient:
    'Una parte importante del IVA descontado viene de supermercados o de gastos en vehículos, que la ley limita.',
  basis: 'DL 825 art. 23 N°4; Ley de la Renta art. 31',
  innocentCauses: [
    'El contribuyente revende esos bienes o los usa en su giro.',
    'Los vehículos son camiones o camionetas.',
  ],
  nextStep: 'Confirma que estas compras son del giro y guarda su respaldo; si son personales, exclúyelas del crédito.',
  gravity: 0.03,
  check: overTwelveMonths(['purchases'], 1, (months, facts) => {
    const suppliers = suppliersOf(facts);
    const trades = Uint8Array.from(suppliers.facts, tradeOf);
    const { hits, unchecked } = scanBySupplier(months, facts, (documents, row, supplier) => {
      const trade = trades[supplier] ?? UNKNOWN;
      const vat = invoiceVatAt(documents, row);
      if (trade > UNRESTRICTED || documents.purchaseUse[row] === PurchaseUse.Supermarket) return vat;
      return trade === UNKNOWN && vat > 0 ? null : 0;
    });
    const credit = Math.max(
      amountOf(hits),
      sum(months, ({ purchases }) => purchases.registeredCredit),
    );
    const kindOf = (hit: Hit) =>
      tradeOf(supplierFactsOf(hit, suppliers)) === SERVES_CARS ? 'automóviles o combustible' : 'supermercado';
    const word = () => ({
      message: paragraph(
        `El ${formatShare(amountOf(hits), credit)} del crédito de ${formatMonths(months)} viene de compras que la ley restringe.`,
        ...[...groupBy(hits, kindOf)].map(([kind, own]) => `De ${kind}: ${invoicesWithVat(own)}.`).sort(),
      ),
    });
    return resultOf(
      documentFindings(
        null,
        amountOf(hits) * 100 > credit * MOST_PERCENT ? hits : [],
        word,
        (hit) => `Compra de ${kindOf(hit)}`,
      ),
      months.flatMap((month) => lackIf(unchecked.has(month.period), 'supplier-activities', month)),
    );
  }),
};
