import { signOf } from '../../../lib/domain/document-types.ts';
import { CREDIT_NOTE, EXEMPT_INVOICE, INVOICE } from './documents.ts';
import type { Fault, InventedMonth, MonthPlan } from './model.ts';
import { salesSummary, totalsByType, totalsOfType } from './totals.ts';

export const RECEIPT = 39;

const PPM_RATE = 0.25;
const ALWAYS_PRINTED = new Set(['89', '91', '537', '538']);

/** The F29 that follows from the month's books and the credit brought forward, bent by the month's faults. */
export function f29Codes(
  month: Pick<InventedMonth, 'books' | 'receipts'>,
  carriedIn: number,
  plan: MonthPlan,
): Record<string, number> {
  const faulty = (fault: Fault, figure: number) => (plan.has(fault) ? Math.round(figure * plan.faultShare) : 0);
  const sales = salesSummary(month);
  const purchases = totalsByType(month.books.purchases);
  const issued = totalsOfType(sales, INVOICE);
  const notesIssued = totalsOfType(sales, CREDIT_NOTE);
  const exemptSales = totalsOfType(sales, EXEMPT_INVOICE);
  const receipts = totalsOfType(sales, RECEIPT);
  const received = totalsOfType(purchases, INVOICE);
  const notesReceived = totalsOfType(purchases, CREDIT_NOTE);
  const exemptPurchases = totalsOfType(purchases, EXEMPT_INVOICE);
  const rejected = totalsOfType(
    totalsByType(plan.has('credit-overclaimed') ? month.books['purchases-claimed'] : []),
    INVOICE,
  );

  const invoiceDebit = issued.vat - faulty('sales-left-out', issued.vat);
  const invoiceCredit = received.vat + rejected.vat;
  const broughtForward = carriedIn + faulty('carry-forward-overstated', received.vat);
  const debit = invoiceDebit + receipts.vat - notesIssued.vat;
  const credit = invoiceCredit - notesReceived.vat + broughtForward;
  const balance = debit - credit - faulty('arithmetic', Math.abs(debit - credit));
  const ppmBase = sales.reduce((sum, row) => sum + signOf(row.type) * (row.net + row.exempt), 0);
  const ppmDue = Math.max(0, Math.round((ppmBase * PPM_RATE) / 100));
  const ppm = ppmDue - faulty('ppm-shortfall', ppmDue);
  const payable = Math.max(0, balance) + ppm;

  const codes = {
    503: issued.count,
    502: invoiceDebit,
    110: receipts.count,
    111: receipts.vat,
    509: notesIssued.count,
    510: notesIssued.vat,
    586: exemptSales.count,
    142: exemptSales.exempt,
    538: debit,
    519: received.count + rejected.count,
    520: invoiceCredit,
    527: notesReceived.count,
    528: notesReceived.vat,
    584: exemptPurchases.count,
    562: exemptPurchases.exempt,
    504: broughtForward,
    537: credit,
    89: Math.max(0, balance),
    77: Math.max(0, -balance),
    563: ppmBase,
    115: PPM_RATE,
    62: ppm,
    595: payable,
    547: payable,
    91: payable,
  };
  return Object.fromEntries(Object.entries(codes).filter(([code, value]) => value !== 0 || ALWAYS_PRINTED.has(code)));
}
