import { dayOfPeriod } from '../../../lib/domain/calendar-date.ts';
import { addMonths, type Period, periodMonth } from '../../../lib/domain/period.ts';
import type { Line } from '../engine/form.ts';
import { f29 } from '../forms/f29/lines.ts';
import { PurchaseUse, SaleCategory } from '../records/rcv/documents.ts';
import { percentOf, sum } from '../rounding.ts';
import type { Company } from './companies.ts';
import { CREDIT_NOTE, EXEMPT_INVOICE, INVOICE, inventDocument, vatOn } from './documents.ts';
import type { InventedBooks, InventedDocument } from './model.ts';
import { cyclic } from './random.ts';

/** One month of a business, as a trade sees it. */
export interface TradeMonth {
  period: Period;
  books: InventedBooks;
  taxpayerBody: number;
  /** The month's plain sales. */
  size: number;
  sell(type: number, net: number, change?: Change): void;
  buy(type: number, net: number, change?: Change): void;
}

type Change = (document: InventedDocument) => Partial<InventedDocument>;

interface TradeDefinition {
  /** Adds its documents. It draws no random number, so the rest of the month stays as it was. */
  documents?(month: TradeMonth): void;
  /** The codes that no register gives, from those that the registers do. */
  declares?(at: (line: Line) => number, month: Pick<TradeMonth, 'books'>): [Line, number][];
}

const taxed =
  (code: number, percent: number): Change =>
  ({ net, total }) => {
    const amount = percentOf(net, percent);
    return { taxes: [{ code, amount }], otherTaxes: amount, total: total + amount };
  };

const untaxed: Change = ({ exempt, net }) => ({ exempt: exempt + net, net: 0, vat: 0, total: exempt + net });

const share = (at: (line: Line) => number, line: Line, percent: number) => percentOf(at(line), percent);

const noPpm: [Line, number][] = [
  [f29.ppmBase, 0],
  [f29.ppmRate, 0],
];

/** Each kind of business, by what sets its F29 apart from a plain trader's. */
export const TRADES = {
  professional: {
    documents({ books }) {
      for (const sale of books.sales.filter(({ type }) => type === INVOICE || type === CREDIT_NOTE))
        Object.assign(sale, untaxed(sale));
      for (const purchase of books.purchases)
        Object.assign(purchase, { vat: 0, nonRecoverableVat: purchase.vat, purchaseUse: PurchaseUse.NoCredit });
    },
    declares: (at) => [...noPpm, [f29.ownFeesPpm, share(at, f29.ppmBase, 15.25)]],
  },
  drinks: {
    documents({ sell, buy, size }) {
      sell(INVOICE, size * 0.3, taxed(25, 20.5));
      sell(INVOICE, size * 0.1, taxed(24, 31.5));
      buy(INVOICE, size * 0.08, taxed(25, 20.5));
    },
  },
  mill: { documents: ({ sell, size }) => sell(INVOICE, size * 0.4, taxed(19, 12)) },
  bakery: { documents: ({ buy, size }) => buy(INVOICE, size * 0.08, taxed(19, 12)) },
  restaurant: {
    documents({ buy, size }) {
      buy(INVOICE, size * 0.03, taxed(26, 20.5));
      buy(INVOICE, size * 0.01, () => ({ purchaseUse: PurchaseUse.Supermarket }));
    },
  },
  agent: { documents: ({ sell, size }) => sell(INVOICE, size * 0.6, ({ vat }) => ({ thirdPartyVat: vat })) },
  consignee: {
    documents: ({ sell, size, taxpayerBody }) =>
      sell(43, size * 0.7, ({ net, vat }) => {
        const commissionNet = percentOf(net, 10);
        return {
          settlementIssuer: taxpayerBody,
          thirdPartyVat: vat,
          commissionNet,
          commissionVat: vatOn(commissionNet),
        };
      }),
  },
  farmer: {
    documents: ({ sell, size }) =>
      sell(46, size * 0.5, ({ net, total }) => {
        const retainedVat = percentOf(net, 4);
        return { retainedVat, partlyRetainedVat: retainedVat, total: total - retainedVat };
      }),
  },
  'foreign-services': {
    documents: ({ buy, size }) =>
      buy(46, size * 0.04, ({ net, vat }) => ({ retainedVat: vat, taxes: [{ code: 15, amount: vat }], total: net })),
  },
  importer: { documents: ({ buy, size }) => buy(914, size * 0.2) },
  exporter: { documents: ({ sell, size }) => sell(110, size * 2, untaxed) },
  haulier: {
    documents: ({ buy, size }) => buy(INVOICE, size * 0.1, taxed(28, 12)),
    declares: (at, { books }) => [
      ...noPpm,
      [f29.hauliersPpm, share(at, f29.ppmBase, 0.3)],
      [
        f29.hauliersDiesel,
        percentOf(
          sum(books.purchases, ({ taxes }) => (taxes?.[0]?.code === 28 ? taxes[0].amount : 0)),
          80,
        ),
      ],
    ],
  },
  clinic: {
    documents({ sell, buy, size }) {
      sell(EXEMPT_INVOICE, size * 1.5);
      buy(INVOICE, size * 0.09, ({ vat }) => ({ vat: 0, commonUseVat: vat, purchaseUse: PurchaseUse.CommonUse }));
    },
  },
  'fixed-assets': {
    documents({ sell, buy, size, period }) {
      if (periodMonth(period) % 5 !== 0) return;
      sell(INVOICE, size * 0.6, () => ({ saleCategory: SaleCategory.FixedAsset }));
      buy(INVOICE, size * 3, ({ net, vat }) => ({
        purchaseUse: PurchaseUse.FixedAsset,
        fixedAssetNet: net,
        fixedAssetVat: vat,
      }));
    },
  },
  'late-note-left-out': {
    documents: ({ sell, size }) => sell(CREDIT_NOTE, size * 0.02, ({ vat }) => ({ lateVat: vat })),
  },
  'old-invoice-left-out': {
    documents: ({ buy, size, period }) =>
      buy(INVOICE, size * 0.02, () => ({ date: dayOfPeriod(addMonths(period, -5), 12), leftOut: true })),
  },
  builder: { declares: (at) => [[f29.buildersCredit, share(at, f29.invoicesIssued, 10)]] },
  employer: { declares: (at) => [[f29.wagesWithheld, share(at, f29.ppmBase, 1)]] },
  postponer: { declares: () => [[f29.postpones, 1]] },
  'ppm-credit': { declares: (at) => [[f29.ppmCredit, share(at, f29.ppmBase, 0.1)]] },
  'ppm-suspended': { declares: () => [[f29.ppmLoss, 48_000_000]] },
  'cash-basis': { declares: (at) => [[f29.ppmBase, share(at, f29.ppmBase, 85)]] },
} satisfies Record<string, TradeDefinition>;

export type Trade = keyof typeof TRADES;

/** In the table's order, so that a mixture is the same however it is listed. */
export const definitionsOf = (trades: readonly Trade[] = []): TradeDefinition[] =>
  Object.entries(TRADES).flatMap(([name, trade]) => (trades.includes(name as Trade) ? trade : []));

/** Adds to a month's books the documents of its trades. */
export function addTradeDocuments(
  trades: readonly Trade[] | undefined,
  month: Omit<TradeMonth, 'sell' | 'buy'>,
  { customers, suppliers, nextSalesFolio }: Counterparties,
): void {
  const { books, period } = month;
  let turn = periodMonth(period);
  const add = (book: 'sales' | 'purchases') => (type: number, net: number, change?: Change) => {
    const company = cyclic(book === 'sales' ? customers : suppliers, ++turn);
    const document = inventDocument(type, company, dayOfPeriod(period, 28), Math.round(net) + turn);
    if (book === 'purchases') company.folio += 7;
    const folio = book === 'sales' ? nextSalesFolio(type) : company.folio;
    books[book].push({ ...document, folio, ...change?.(document) });
  };
  for (const trade of definitionsOf(trades)) trade.documents?.({ ...month, sell: add('sales'), buy: add('purchases') });
}

interface Counterparties {
  customers: readonly Company[];
  suppliers: readonly Company[];
  nextSalesFolio(type: number): number;
}
