import { dayOfPeriod, lastDayOf } from '../../../lib/domain/calendar-date.ts';
import { addMonths } from '../../../lib/domain/period.ts';
import type { Company } from './companies.ts';
import { CREDIT_NOTE, INVOICE, inventDocument, totalsByType, totalsOfType } from './documents.ts';
import type { InventedBooks, InventedDocument, MonthPlan } from './model.ts';
import { cyclic } from './random.ts';

/** What faults need from outside their own month. */
export interface FaultContext {
  suppliers: readonly Company[];
  nextSalesFolio(type: number): number;
  firstMonthSale: InventedDocument | undefined;
  lastMonthPurchase: InventedDocument | undefined;
}

const WRONG_RATE = 0.29;

/** Adds the documents that the month's faults call for. It draws no random number, so the rest stays as it was. */
export function addFaultyDocuments(books: InventedBooks, plan: MonthPlan, context: FaultContext): void {
  const { period, has } = plan;
  const size = () => Math.round(totalsOfType(totalsByType(books.purchases), INVOICE).net * plan.faultShare);
  const invoiceFrom = (supplierIndex: number, date: string): InventedDocument => {
    const supplier = cyclic(context.suppliers, supplierIndex);
    supplier.folio += 3;
    return { ...inventDocument(INVOICE, supplier, date, size()), folio: supplier.folio };
  };

  if (has('credit-overclaimed')) books['purchases-claimed'].push(invoiceFrom(1, dayOfPeriod(period, 9)));
  if (has('pending-invoice')) books['purchases-pending'].push(invoiceFrom(2, lastDayOf(period)));
  if (has('stale-credit'))
    books.purchases.push({
      ...invoiceFrom(3, dayOfPeriod(addMonths(period, -4), 16)),
      receivedOn: dayOfPeriod(period, 6),
    });
  if (has('wrong-rate')) {
    const invoice = invoiceFrom(4, dayOfPeriod(period, 21));
    const vat = Math.round(invoice.net * WRONG_RATE);
    books.purchases.push({ ...invoice, vat, total: invoice.net + vat });
  }
  if (has('repeated-invoice') && context.lastMonthPurchase) books.purchases.push({ ...context.lastMonthPurchase });
  if (has('late-credit-note') && context.firstMonthSale) {
    const sale = context.firstMonthSale;
    books.sales.push({
      ...inventDocument(CREDIT_NOTE, sale, dayOfPeriod(period, 28), sale.net),
      folio: context.nextSalesFolio(CREDIT_NOTE),
      referenceType: INVOICE,
      referenceFolio: String(sale.folio),
    });
  }
}
