import { type Codes, type Line, valueIn, withTotals } from '../engine/form.ts';
import { batchesOf } from '../facts/batches.ts';
import { exemptShareOf, type MonthSales, taxedShareOf } from '../facts/exempt-share.ts';
import { ownSalesOf } from '../facts/registered.ts';
import { emptyBatch, type Side } from '../forms/f29/batch.ts';
import { F29, f29, LINES } from '../forms/f29/lines.ts';
import { evaluate } from '../forms/f29/measures.ts';
import type { Parameters } from '../parameters/parameters.ts';
import { documentsFromRows } from '../records/rcv/document-rows.ts';
import { balanceInto, indexCarriedCredit } from '../taxes/iva/carried-credit.ts';
import type { Fault, InventedDocument, InventedMonth, MonthPlan } from './model.ts';
import type { TaxpayerRecipe } from './recipe.ts';
import { definitionsOf } from './trades.ts';

export const RECEIPT = 39;

const PPM_RATE = 0.25;
const ALWAYS_PRINTED = [f29.vatDue, f29.toPay, f29.totalCredits, f29.totalDebits].map(({ code }) => String(code));
/** Informative, and often left blank. */
const UNPRINTED = [f29.electronicCredit, f29.electronicNoCredit];

type Books = Pick<InventedMonth, 'books' | 'receipts'>;

/** Files a taxpayer's returns month after month, each following from its books and from the one before. */
export function bookkeeper(recipe: TaxpayerRecipe, taxpayerBody: number, parameters: Parameters) {
  const sold: MonthSales[] = [];
  let previous: Codes = {};
  let putOff = 0;

  function fromBooks({ books, receipts }: Books, plan: MonthPlan): Record<string, number> {
    const { period } = plan;
    const claimed = [...books.purchases, ...(plan.has('credit-overclaimed') ? books['purchases-claimed'] : [])];
    const sorted = (documents: InventedDocument[], side: Side) =>
      batchesOf([documentsFromRows(documents.filter(({ leftOut }) => !leftOut))], side, taxpayerBody);
    const batches = {
      sales: [...sorted(books.sales, 'sales'), ...receipts.map((row) => ({ ...emptyBatch(row.type), ...row }))],
      purchases: sorted(claimed, 'purchases'),
    };
    const month = { period, sales: ownSalesOf(batches.sales) };
    sold.push(month);
    const context = {
      period,
      taxedShare: taxedShareOf(exemptShareOf(month, sold, {})),
      takesCredit: true,
      chargesIla: recipe.trades?.includes('drinks') === true,
    };
    const codes: Record<string, number> = { [f29.ppmRate.code]: PPM_RATE };
    for (const line of LINES.filter((each) => !UNPRINTED.includes(each))) {
      const { code, count, from, since, carriedFrom } = line;
      const left = previous[carriedFrom ?? 0] ?? 0;
      if (left)
        codes[code] =
          line === f29.carriedIn
            ? indexCarriedCredit(left, period, parameters)
            : balanceInto(line, left, period, parameters);
      if (!from || period < (since ?? '')) continue;
      const value = evaluate(from, batches[from.side], context);
      codes[code] = value.pesos;
      if (count) codes[count] = value.count;
    }
    return codes;
  }

  return (month: Books, plan: MonthPlan): Record<string, number> => {
    const codes = fromBooks(month, plan);
    const at = (line: Line) => valueIn({ codes }, line);
    const faulty = (fault: Fault, figure: number) => (plan.has(fault) ? Math.round(figure * plan.faultShare) : 0);
    const declared = definitionsOf(recipe.trades).flatMap((trade) => trade.declares?.(at, month) ?? []);
    for (const [line, value] of declared) codes[line.code] = value;

    const arriving = putOff;
    putOff = faulty('debit-put-off', at(f29.invoicesIssued));
    const bent: [Line, number][] = [
      [f29.invoicesIssued, arriving - putOff - faulty('sales-left-out', at(f29.invoicesIssued))],
      [f29.exemptSales, -faulty('exempt-sales-left-out', at(f29.exemptSales))],
      [f29.ppmRate, plan.has('ppm-rate-lowered') ? -at(f29.ppmRate) / 2 : 0],
      [f29.buildersCarriedIn, faulty('balance-overstated', at(f29.invoicesIssued))],
      [f29.carriedIn, faulty('carry-forward-overstated', at(f29.invoicesReceived))],
      [f29.wineDebit, -faulty('ila-undeclared', at(f29.wineDebit))],
      [f29.advanceCharged, -faulty('advance-undeclared', at(f29.advanceCharged))],
      [f29.fullyRetained, -faulty('retention-undeclared', at(f29.fullyRetained))],
      [f29.imports, faulty('imports-unbacked', at(f29.invoicesReceived))],
    ];
    for (const [line, change] of bent) codes[line.code] = at(line) + change;

    const right = { codes: withTotals(F29, codes) };
    const [balance, ppm] = [
      valueIn(right, f29.totalDebits) - valueIn(right, f29.totalCredits),
      valueIn(right, f29.ppm),
    ];
    const stated = balance - faulty('arithmetic', Math.abs(balance));
    previous = withTotals(F29, codes, {
      [f29.ppm.code]: ppm - faulty('ppm-shortfall', ppm),
      ...(plan.has('training-beyond-ppm') && { [f29.trainingCredit.code]: ppm + faulty('training-beyond-ppm', ppm) }),
      ...(stated !== balance && {
        [(at(f29.postpones) ? f29.postponed : f29.vatDue).code]: Math.max(0, stated),
        [(at(f29.postpones) ? f29.vatDue : f29.postponed).code]: 0,
        [f29.carriedOut.code]: Math.max(0, -stated),
      }),
    });
    const { [f29.toPayLate.code]: _onlyIfLate, ...printed } = previous;
    return Object.fromEntries(
      Object.entries(printed).filter(([code, value]) => value !== 0 || ALWAYS_PRINTED.includes(code)),
    );
  };
}
