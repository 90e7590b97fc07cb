import { lastDayOf } from '../../../lib/domain/calendar-date.ts';
import { addMonths } from '../../../lib/domain/period.ts';
import {
  creditOf,
  type Doc,
  isBoleta,
  type Ledger,
  type Month,
  type Return,
  scaled,
  sign,
  sum,
  type Taxpayer,
} from './model.ts';
import { day28Of, deadlineOf } from './tables.ts';

export type Facts = ReturnType<typeof factsOf>[number];

function isWhole(ledger: Ledger | undefined, period: string, summary?: Month['salesSummary']): boolean {
  if (!ledger || ledger.unreadableRows || (ledger.obtainedOn && ledger.obtainedOn <= lastDayOf(period))) return false;
  if (!summary) return !ledger.singleType;
  return [...summary, ...ledger.documents].every(
    ({ type }) =>
      isBoleta({ type }) ||
      ledger.documents.filter((doc) => doc.type === type).length ===
        (summary.find((row) => row.type === type)?.count ?? 0),
  );
}

export function isInDoubt({ codes }: Return): boolean {
  const code = (...names: number[]) => sum(names, (name) => codes[name] ?? 0);
  const debits = code(502, 513, 717, 764, 517, 501, 111, 759) - code(510, 734, 818, 709);
  const credits = code(520, 762, 766, 525, 532, 535, 504) - code(528);
  const payable = code(89, 62, 151, 155) - code(723, 571);
  return Math.max(Math.abs(debits - code(538)), Math.abs(credits - code(537)), payable - code(91)) > 2;
}

function monthFacts(month: Month, { rut, asOf, day20 }: Taxpayer) {
  const { period, salesSummary, returns } = month;
  const sales = month.sales?.documents ?? [];
  const purchases = month.purchases?.documents ?? [];
  const summaryOnly = (salesSummary ?? []).filter((row) => !sales.some((doc) => doc.type === row.type));
  const hasSales = isWhole(month.sales, period, salesSummary);
  const hasPurchases = isWhole(month.purchases, period);
  const isIssued = (doc: Doc) =>
    doc.type === 43 && (doc.settlementIssuer ? rut.startsWith(`${doc.settlementIssuer}-`) : doc.thirdPartyVat > 0);
  const forOthers = (doc: Doc) => (doc.type === 43 ? 0 : doc.thirdPartyVat);
  const own = sales
    .filter((doc) => doc.saleCategory !== 4 && !forOthers(doc))
    .map((doc) => (isIssued(doc) ? { ...doc, net: doc.commissionNet ?? 0, exempt: 0 } : doc));
  const D =
    sum(sales, (doc) =>
      isIssued(doc) ? (doc.commissionVat ?? 0) : sign(doc) * (doc.vat - doc.retainedVat - forOthers(doc)),
    ) + sum(summaryOnly, (row) => sign(row) * row.vat);
  const credit = (docs: typeof purchases) => sum(docs, (doc) => sign(doc) * creditOf(doc));
  const domestic = purchases.filter((doc) => doc.type !== 914);

  const deadline = deadlineOf(period, day20);
  const limit = hasSales && hasPurchases && D - credit(purchases) > 0 ? deadline : day28Of(period);
  const isMissing = returns?.length === 0 && asOf > limit && (month.saidOn ?? asOf) > limit;
  const filed = (returns ?? [])
    .filter(({ filedOn }) => filedOn <= asOf)
    .toSorted((a, b) => a.filedOn.localeCompare(b.filedOn));
  const obtainedOn = month.purchases?.obtainedOn;
  const inForce = filed.slice(-1).find((each) => !isInDoubt(each));
  const code = (...codes: number[]) => sum(codes, (each) => inForce?.codes[each] ?? 0);
  const seesBoletas = Boolean(salesSummary) || sales.some(isBoleta);
  const sold = [...own, ...summaryOnly];
  const expiry = `${Number(deadline.slice(0, 4)) + (isMissing ? 6 : 3)}${deadline.slice(4)}`;
  return {
    period,
    sales,
    purchases,
    hasSales,
    hasPurchases,
    fees: month.fees,
    returns: inForce ? filed : [],
    code,
    deadline,
    state: inForce ? 'filed' : isMissing ? 'missing' : 'unknown',
    prescribed: expiry < asOf,
    D,
    movedOut: 0,
    d: code(502, 513, 717, 764, 517, 501) - code(510, 734, 818) + (seesBoletas ? code(111, 759) - code(709) : 0),
    C: credit(isMissing ? purchases : domestic),
    c: code(520, 762, 766, 525, 532) - code(528),
    salesTolerance: Math.max(100, sales.length),
    purchaseTolerance: Math.max(100, purchases.length),
    mayBeOthers: sales.some((doc) => doc.type === 43 || doc.thirdPartyVat > 0),
    obtainedEarly: Boolean(
      obtainedOn && obtainedOn < `${addMonths(period, 1)}-19` && obtainedOn < filed.at(-1)?.filedOn,
    ),
    commonUse: sum(domestic, (doc) => sign(doc) * doc.commonUseVat),
    allSales: sum(sold, (row) => sign(row) * (row.net + row.exempt)),
    exemptOnInvoices: sum(own, (doc) => ([30, 33].includes(doc.type) ? doc.exempt : 0)),
    showsLife: filed.length + sales.length + purchases.length + summaryOnly.length > 0 || month.fees !== undefined,
    taxedSales: sum(sold, (row) => sign(row) * (row.net + (row.type > 100 && row.type < 113 ? row.exempt : 0))),
  };
}

export function factsOf(taxpayer: Taxpayer) {
  const months = taxpayer.months.map((month) => monthFacts(month, taxpayer));
  const backs = (period: string) =>
    (taxpayer.start && lastDayOf(period) < taxpayer.start) ||
    months.some((month) => month.period === period && month.hasPurchases && month.state !== 'unknown');
  return months.map((month) => {
    const year = months.filter(
      ({ period, hasSales }) => hasSales && period <= month.period && period >= `${month.period.slice(0, 4)}-01`,
    );
    const mixedAt = year.findIndex(({ taxedSales, allSales }) => taxedSales > 0 && allSales > taxedSales);
    const counted = mixedAt < 0 ? [month] : year.slice(mixedAt);
    const all = Math.max(
      0,
      sum(counted, (each) => each.allSales),
    );
    const taxed = Math.min(
      all,
      Math.max(
        0,
        sum(counted, (each) => each.taxedSales),
      ),
    );
    const isKnown = month.hasSales && all > 0;
    const isMixed = month.taxedSales > 0 && month.allSales > month.taxedSales;
    const twelve = isMixed
      ? counted
      : months.filter(({ period, hasSales }) => hasSales && period <= month.period).slice(-12);
    const sold = Math.max(
      0,
      sum(twelve, (each) => each.allSales),
    );
    const exempt = Math.min(
      sold,
      sum(twelve, (each) => each.allSales - each.taxedSales - each.exemptOnInvoices),
    );
    const partlyExempt = Math.min(
      sold,
      sum(twelve, (each) => each.allSales - each.taxedSales),
    );
    const doubted = exempt * 2 > sold ? exempt : partlyExempt * 10 >= sold ? partlyExempt : 0;
    const opensYear = year[0]?.period.endsWith('-01') || year[0]?.period <= taxpayer.start?.slice(0, 7);
    return {
      ...month,
      hasHistory:
        Boolean(backs(addMonths(month.period, -1)) && backs(addMonths(month.period, -2))) && !month.obtainedEarly,
      beyondShare: isKnown && month.commonUse > 0 ? month.commonUse - scaled(month.commonUse, taxed, all) : 0,
      shareInDoubt: mixedAt === 0 && !opensYear,
      isMostlyExempt: month.hasSales && exempt * 2 > sold,
      allowedOf: (credit: number) =>
        month.hasSales && sold > 0 ? scaled(Math.max(0, credit), sold - doubted, sold) : Math.max(0, credit),
      sortsPurchases: months.some(
        (each) =>
          each.hasPurchases &&
          each.period <= month.period &&
          each.period >= `${month.period.slice(0, 4)}-01` &&
          each.purchases.some((doc) => doc.commonUseVat || doc.nonRecoverableVat),
      ),
    };
  });
}
