import { type CalendarDate, dayOfPeriod, lastDayOf } from '../../../lib/domain/calendar-date.ts';
import { addMonths, type Period } from '../../../lib/domain/period.ts';
import type { Company } from './companies.ts';
import type { InventedBooks, InventedDocument, InventedMonth, MonthPlan, TypeTotals } from './model.ts';
import { cyclic, type Random } from './random.ts';

export const vatOn = (net: number): number => Math.round((net * 19) / 100);

export function totalsByType(documents: readonly InventedDocument[]): TypeTotals[] {
  const byType = new Map<number, TypeTotals>();
  for (const { type, exempt, net, vat, total, commonUseVat, nonRecoverableVat } of documents) {
    const sums = byType.get(type) ?? { type, count: 0, exempt: 0, net: 0, vat: 0, total: 0 };
    byType.set(type, sums);
    sums.count += 1;
    sums.exempt += exempt;
    sums.net += net;
    sums.vat += vat;
    sums.total += total;
    if (commonUseVat) sums.commonUseVat = (sums.commonUseVat ?? 0) + commonUseVat;
    if (nonRecoverableVat) sums.nonRecoverableVat = (sums.nonRecoverableVat ?? 0) + nonRecoverableVat;
  }
  return [...byType.values()].sort((a, b) => a.type - b.type);
}

export const salesSummary = (month: Pick<InventedMonth, 'books' | 'receipts'>): TypeTotals[] => [
  ...totalsByType(month.books.sales),
  ...month.receipts,
];

const totalsOfType = (rows: readonly TypeTotals[], type: number): TypeTotals =>
  rows.find((row) => row.type === type) ?? { type, count: 0, exempt: 0, net: 0, vat: 0, total: 0 };

export const INVOICE = 33;
export const EXEMPT_INVOICE = 34;
export const CREDIT_NOTE = 61;

const DAYS_OF_EVERY_MONTH = 28;
const DOCUMENTS_PER_CREDIT_NOTE = 12;
const DOCUMENTS_PER_EXEMPT_INVOICE = 15;

export function inventDocument(
  type: number,
  { rut, name }: Pick<Company, 'rut' | 'name'>,
  date: CalendarDate,
  amount: number,
): InventedDocument {
  const exempt = type === EXEMPT_INVOICE ? amount : 0;
  const net = amount - exempt;
  const vat = vatOn(net);
  const total = amount + vat;
  return {
    type,
    rut,
    name,
    folio: 0,
    date,
    receivedOn: date,
    exempt,
    net,
    vat,
    total,
    referenceType: 0,
    referenceFolio: '',
  };
}

/**
 * Rising amounts that add up to about `sum`. One draw from each equal slice of whole decades follows Benford's law
 * and keeps a month's total steady. Few documents span one decade, so that none of them dominates.
 */
function risingAmounts(random: Random, count: number, sum: number): number[] {
  const decades = count < 40 ? 1 : 2;
  const least = (sum / count) * ((decades * Math.LN10) / (10 ** decades - 1));
  return Array.from({ length: count }, (_, slice) =>
    Math.max(1, Math.round(least * 10 ** ((decades * (slice + random.fraction())) / count))),
  );
}

export interface BookPlan {
  period: Period;
  count: number;
  /** About what its invoices add up to, net. */
  net: number;
  counterparties: readonly Company[];
  /** Whether the first counterparty takes the larger half of the invoices. */
  concentrated: boolean;
  nextFolio(type: number, counterparty: Company): number;
}

/** Invoices in date order, then the small discounts given on some of them. */
export function inventBook(random: Random, plan: BookPlan): InventedDocument[] {
  const { counterparties, nextFolio } = plan;
  const days = Array.from({ length: DAYS_OF_EVERY_MONTH }, (_, day) => dayOfPeriod(plan.period, day + 1));
  const noteCount = Math.floor(plan.count / DOCUMENTS_PER_CREDIT_NOTE);
  const invoiceCount = plan.count - noteCount;
  const turn = random.integer(0, counterparties.length);
  const drafts = risingAmounts(random, invoiceCount, plan.net)
    .map((amount, rank) => ({
      amount,
      type: (rank + 1) % DOCUMENTS_PER_EXEMPT_INVOICE === 0 ? EXEMPT_INVOICE : INVOICE,
      day: random.integer(0, days.length - 1),
      counterparty: cyclic(counterparties, plan.concentrated && rank >= invoiceCount / 2 ? 0 : turn + rank),
    }))
    .sort((a, b) => a.day - b.day);

  const invoices: InventedDocument[] = [];
  const notes: InventedDocument[] = [];
  drafts.forEach(({ amount, type, day, counterparty }, position) => {
    const invoice = inventDocument(type, counterparty, cyclic(days, day), amount);
    invoice.folio = nextFolio(type, counterparty);
    invoices.push(invoice);
    if (type !== INVOICE || notes.length >= noteCount || position < notes.length * 6) return;
    const discount = Math.ceil(amount * 10 ** -(0.7 + random.fraction()));
    notes.push({
      ...inventDocument(CREDIT_NOTE, counterparty, cyclic(days, Math.min(day + 3, days.length - 1)), discount),
      folio: nextFolio(CREDIT_NOTE, counterparty),
      referenceType: INVOICE,
      referenceFolio: String(invoice.folio),
    });
  });
  return invoices.concat(notes);
}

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
