import { type CalendarDate, dayOfPeriod } from '../../../lib/domain/calendar-date.ts';
import { addMonths, type Period, periodRange } from '../../../lib/domain/period.ts';
import { type Rut, rutBody } from '../../../lib/domain/rut.ts';
import { buildParameters } from '../parameters/parameters.ts';
import { type Company, inventCompanies } from './companies.ts';
import { addFaultyDocuments, type FaultContext, INVOICE, inventBook, vatOn } from './documents.ts';
import { bookkeeper, RECEIPT } from './f29-codes.ts';
import type {
  InventedBooks,
  InventedDocument,
  InventedFiling,
  InventedMonth,
  InventedTaxpayer,
  MonthPlan,
  TypeTotals,
} from './model.ts';
import { cyclic, type Random, seededRandom } from './random.ts';
import type { TaxpayerRecipe } from './recipe.ts';
import { addTradeDocuments } from './trades.ts';

/** Apart, so that nobody is both a customer and a supplier. */
const FIRST_RUT = { taxpayer: 76_600_000, customer: 77_100_000, supplier: 78_100_000 };

/** Purchases over sales. Every seventh month it stocks up, and carries credit into the next. */
const PURCHASE_SHARE = { usual: 0.55, stockingUp: 1.45 };
const SKIPPED_FOLIOS = 7;

export function identityOf(recipe: TaxpayerRecipe): { rut: Rut; name: string } {
  const company = cyclic(inventCompanies(seededRandom(recipe.seed), 1, FIRST_RUT.taxpayer), 0);
  return { rut: recipe.rut ?? company.rut, name: recipe.name ?? company.name };
}

const planOf = (recipe: TaxpayerRecipe, period: Period): MonthPlan => ({
  period,
  faultShare: recipe.faultShare ?? 0.25,
  has: (fault) => recipe.faults?.[fault] === 'always' || recipe.faults?.[fault]?.includes(period) === true,
});

const largestInvoice = (documents: readonly InventedDocument[]): InventedDocument | undefined =>
  documents.reduce<InventedDocument | undefined>(
    (largest, document) => (document.type === INVOICE && document.net > (largest?.net ?? 0) ? document : largest),
    undefined,
  );

function receiptTotals(random: Random, invoicedSales: number): TypeTotals {
  const net = Math.round(invoicedSales * (0.1 + random.fraction() / 10));
  return { type: RECEIPT, count: Math.ceil(net / 14_000), exempt: 0, net, vat: vatOn(net), total: net + vatOn(net) };
}

/** On time means by the 12th, which holds with or without the right to file on the 20th. */
function filingOf(
  random: Random,
  plan: MonthPlan,
  codes: Record<string, number>,
  today?: CalendarDate,
): InventedFiling {
  const day = dayOfPeriod(addMonths(plan.period, plan.has('filed-late') ? 2 : 1), random.integer(8, 12));
  const folio = `8${plan.period.slice(2).replace('-', '')}${random.integer(10_000, 99_999)}`;
  if (plan.has('return-missing')) return { state: 'missing' };
  if (plan.has('return-not-given')) return { state: 'unknown' };
  return { state: 'filed', folio, filedOn: today && today < day ? today : day, codes };
}

/** A taxpayer's months, oldest first and one at a time, so that a million documents are never all in memory. */
export function* inventMonths(recipe: TaxpayerRecipe): Generator<InventedMonth> {
  const { lastPeriod, months = 12, documentsPerMonth = 24, receipts = true, parameters = buildParameters() } = recipe;
  const random = seededRandom(recipe.seed);
  const salesCount = Math.ceil(documentsPerMonth / 2);
  const monthlySales = recipe.monthlySales ?? salesCount * 1_000_000;
  const counterpartyCount = Math.min(5000, Math.max(9, Math.round(salesCount / 6)));
  const customers = inventCompanies(random, counterpartyCount, FIRST_RUT.customer);
  const suppliers = inventCompanies(random, counterpartyCount, FIRST_RUT.supplier);
  const stockingTurn = random.integer(0, 6);

  const firstFolio = random.integer(300, 4000);
  const salesFolios = new Map<number, number>();
  const nextSalesFolio = (type: number, step = 1) => {
    const folio = (salesFolios.get(type) ?? (type === INVOICE ? firstFolio : Math.floor(firstFolio / 12))) + step;
    salesFolios.set(type, folio);
    return folio;
  };
  const nextPurchaseFolio = (_type: number, supplier: Company) => {
    supplier.folio += random.integer(4, 60);
    return supplier.folio;
  };
  const context: FaultContext = { suppliers, nextSalesFolio, firstMonthSale: undefined, lastMonthPurchase: undefined };
  const taxpayerBody = rutBody(identityOf(recipe).rut);
  const fileReturn = bookkeeper(recipe, taxpayerBody, parameters);

  for (const [index, period] of periodRange(addMonths(lastPeriod, 1 - months), lastPeriod).entries()) {
    const plan = planOf(recipe, period);
    const sales = monthlySales * (0.85 + random.fraction() * 0.3);
    const share = index % 7 === stockingTurn ? PURCHASE_SHARE.stockingUp : PURCHASE_SHARE.usual;
    let invoicesIssued = 0;
    const books: InventedBooks = {
      sales: inventBook(random, {
        period,
        count: salesCount,
        net: sales,
        counterparties: customers,
        concentrated: false,
        nextFolio: (type) =>
          nextSalesFolio(
            type,
            type === INVOICE && ++invoicesIssued === 2 && plan.has('folio-gaps') ? SKIPPED_FOLIOS + 1 : 1,
          ),
      }),
      purchases: inventBook(random, {
        period,
        count: documentsPerMonth - salesCount,
        net: sales * share * (0.85 + random.fraction() * 0.3),
        counterparties: suppliers,
        concentrated: plan.has('concentration'),
        nextFolio: nextPurchaseFolio,
      }),
      'purchases-pending': [],
      'purchases-claimed': [],
      'purchases-excluded': [],
    };
    addTradeDocuments(
      recipe.trades,
      { period, books, taxpayerBody, size: sales },
      { customers, suppliers, nextSalesFolio },
    );
    const largestPurchase = largestInvoice(books.purchases.filter(({ leftOut }) => !leftOut));
    addFaultyDocuments(books, plan, context);
    context.lastMonthPurchase = largestPurchase;
    context.firstMonthSale ??= largestInvoice(books.sales);

    const month = { period, books, receipts: receipts && sales > 0 ? [receiptTotals(random, sales)] : [] };
    yield { ...month, f29: filingOf(random, plan, fileReturn(month, plan), recipe.today) };
  }
}

/** The same recipe always gives the same taxpayer. With no faults it files exactly what its registers say, on time. */
export const inventTaxpayer = (recipe: TaxpayerRecipe): InventedTaxpayer => ({
  ...identityOf(recipe),
  months: [...inventMonths(recipe)],
});
