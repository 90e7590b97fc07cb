import { periodOf } from '../../../lib/domain/calendar-date.ts';
import { addCharges, chargesOf, surcharged } from './charges.ts';
import { creditExcesses, debitGap, moveTiming } from './differences.ts';
import { documentHits, type Hit } from './document-rules.ts';
import { type Facts, factsOf } from './facts.ts';
import { feesUnpaid, giroCharges, overdueGiros } from './fees-and-giros.ts';
import { above, creditOf, type Doc, type Found, sum, type Taxpayer } from './model.ts';
import { type Replayed, replay } from './replay.ts';
import * as rules from './return-rules.ts';
import { aboveCarried, lookUp, ranOut } from './tables.ts';

const largestHit = (hits: Hit[], doc: Doc) =>
  Math.max(0, ...hits.filter((hit) => hit.doc === doc).map(({ amount }) => amount));

const lostCredit = (month: Facts, hits: Hit[]) =>
  sum(month.purchases, (doc) => Math.min(creditOf(doc), largestHit(hits, doc)));

/** The hits on documents that their month's return did not use. */
function unusedHits(months: Facts[], hits: Hit[], standing: number[]): Hit[] {
  const unused: Hit[] = [];
  for (const month of months.filter(({ state }) => state === 'filed')) {
    const own = hits.filter(({ period }) => period === month.period);
    const leftOut = (tried: Hit[]) =>
      month.hasPurchases &&
      month.C - month.c >= lostCredit(month, tried) - month.purchaseTolerance &&
      creditExcesses(
        months,
        months.map((each) => each.C - lostCredit(each, [...unused, ...tried])),
      ).every((excess, at) => excess <= standing[at]);
    const bought = own.filter(({ doc }) => month.purchases.includes(doc));
    unused.push(...([bought, bought.filter(({ rule }) => rule === 'duplicate-document')].find(leftOut) ?? []));
    const notes = own.filter(({ rule }) => rule === 'late-credit-note');
    if (month.hasSales && month.d - month.D >= sum(notes, ({ amount }) => amount) - month.salesTolerance)
      unused.push(...notes);
  }
  return unused;
}

const exemptCredit = (month: Facts) =>
  month.state === 'filed' && month.hasPurchases && !month.sortsPurchases
    ? above(month.exemptCredit, month.purchaseTolerance)
    : 0;

/** What a month owes beside its IVA. */
const otherDebts = (month: Facts): number[] =>
  month.state === 'unknown'
    ? []
    : [
        month.hasPurchases ? rules.retentionUnpaid(month) : 0,
        rules.advanceUnpaid(month),
        rules.ilaOwed(month),
        rules.ppmShortfall(month),
      ];

const otherCharges = (months: Facts[], asOf: string, audit = false) =>
  months
    .filter(({ prescribed }) => !prescribed)
    .flatMap((month) => [
      rules.lateFiling(month, asOf),
      ...otherDebts(month).map((pesos) => surcharged(pesos, month.period, month.deadline, asOf, audit)),
    ]);

function firstReplay(months: Facts[], hits: Hit[], standing: number[]) {
  const repeats = hits.filter(({ rule }) => rule === 'duplicate-document');
  const C = months.map((month) => month.C - lostCredit(month, repeats));
  return replay(months, {
    D: months.map((month) => month.D),
    C,
    gap: months.map((month) => (month.mayBeOthers ? 0 : debitGap(month, month.D))),
    excess: creditExcesses(months, C).map((excess, at) => (months[at].hasHistory ? excess : excess - standing[at])),
  });
}

function secondReplay(months: Facts[], hits: Hit[], commonUse: number[]) {
  const disallowed = (month: Facts) =>
    (commonUse[months.indexOf(month)] > 0 ? month.beyondShare : 0) + exemptCredit(month);
  const D = months.map((month) => month.D + sum(month.sales, (doc) => largestHit(hits, doc)));
  const C = months.map((month) => month.C - lostCredit(month, hits) - disallowed(month));
  const gap = months.map((month, at) => debitGap(month, D[at]));
  return replay(months, { D, C, gap, excess: creditExcesses(months, C) });
}

function exposureOf(months: Facts[], results: (Replayed | null)[], asOf: string, audit = false) {
  return addCharges(
    months.flatMap(({ period, deadline, prescribed }, at) => {
      const result = results[at];
      if (!result || prescribed) return [];
      return surcharged(result.tax, period, deadline, asOf, audit);
    }),
  );
}

function findingsOf(
  months: Facts[],
  asOf: string,
  first: (Replayed | null)[],
  standing: number[],
  commonUse: number[],
) {
  const carried = rules.carryOverstatements(months);
  return months.flatMap((month, at): Found[] => {
    const { period, state } = month;
    const ppm = rules.unfiledPpm(months, at);
    if (state === 'missing')
      return [
        { rule: 'f29-missing', class: 'determined', period, amount: first[at]?.tax ?? 0 },
        ...(ppm ? [{ rule: 'ppm-shortfall', class: 'contingent', period, amount: ppm }] : []),
      ];
    if (state === 'unknown') return [];
    const all: [string, boolean, number][] = [
      ['f29-late', true, rules.lateFiling(month, asOf).total],
      ['debit-underdeclared', !month.mayBeOthers, debitGap(month, month.D)],
      ['credit-overdeclared', month.hasHistory, standing[at]],
      ['carry-forward-overstated', true, carried[at]],
      ['f29-arithmetic', true, rules.arithmeticError(month)],
      ['retained-vat-unpaid', true, month.hasPurchases ? rules.retentionUnpaid(month) : 0],
      ['ppm-shortfall', true, rules.ppmShortfall(month)],
      ['advance-vat-unpaid', true, rules.advanceUnpaid(month)],
      ['additional-tax-underdeclared', true, rules.ilaUndeclared(month)],
      ['timing-difference', false, rules.lateDebit(month, months[at + 1]).total],
      ['exempt-share-credit', false, exemptCredit(month)],
      ['common-use-credit', false, commonUse[at]],
    ];
    return all
      .filter(([, , amount]) => amount > 0)
      .map(([rule, isDetermined, amount]) => ({
        rule,
        class: isDetermined ? 'determined' : 'contingent',
        period,
        amount,
      }));
  });
}

/** The determined and contingent findings of a taxpayer, and its exposure. */
export function oracle(taxpayer: Taxpayer) {
  const { asOf } = taxpayer;
  const months = factsOf(taxpayer);
  moveTiming(months);
  const hits = documentHits(months, taxpayer);
  const standing = creditExcesses(
    months,
    months.map(({ C }) => C),
  );
  const commonUse = months.map((month) =>
    month.state === 'filed' && month.hasPurchases ? rules.commonUseExcess(month) : 0,
  );
  ranOut.clear();
  const first = firstReplay(months, hits, standing);
  const determined = exposureOf(months, first, asOf);
  const whole = exposureOf(months, secondReplay(months, hits, commonUse), asOf);
  const giros = overdueGiros(taxpayer).map((giro) => giroCharges(giro, asOf));
  const fees = feesUnpaid(months);
  const feeCharges = months.flatMap(({ period, deadline, prescribed }, at) =>
    prescribed
      ? []
      : [fees[at], rules.unfiledPpm(months, at)].map((pesos) => surcharged(pesos, period, deadline, asOf)),
  );
  const unfiled = months.flatMap((month, at) =>
    month.state === 'missing' &&
    !month.prescribed &&
    first[at]?.tax === 0 &&
    otherDebts(month).every((pesos) => pesos === 0)
      ? chargesOf((part) => (part === 'fines' ? lookUp('utm', periodOf(asOf)) : 0))
      : [],
  );
  const overall = addCharges([determined, ...unfiled, ...otherCharges(months, asOf), ...giros]);
  const audit = exposureOf(months, first, asOf, true);
  const late = addCharges(
    months.flatMap((month, at) => (month.prescribed ? [] : rules.lateDebit(month, months[at + 1]))),
  );
  const contingent = chargesOf((part) => Math.max(0, whole[part] + late[part] - determined[part]));
  const unused = unusedHits(months, hits, standing);
  const provisional = ranOut.size > 0;
  const findings = [
    ...findingsOf(months, asOf, first, standing, commonUse),
    ...months.flatMap(({ period }, at) =>
      fees[at] ? { rule: 'fee-withholding-unpaid', class: 'contingent', period, amount: fees[at] } : [],
    ),
    ...overdueGiros(taxpayer).map(({ period, balance }) => ({
      rule: 'giro-unpaid',
      class: 'determined',
      period,
      amount: balance,
    })),
    ...hits
      .filter((hit) => !unused.includes(hit))
      .map(({ rule, period, amount }) => ({
        rule,
        class: rule === 'duplicate-document' ? 'determined' : 'contingent',
        period,
        amount,
      })),
  ];
  const overstated = months.map(({ state, code, period }, at) =>
    state === 'filed' && !first[at + 1] ? aboveCarried(code(77) - first[at].out, period) : 0,
  );
  return {
    findings,
    exposure: {
      determined,
      audit,
      contingent,
      overall: {
        determined: overall,
        contingent: addCharges([contingent, ...feeCharges]),
        audit: addCharges([audit, ...unfiled, ...otherCharges(months, asOf, true), ...giros]),
      },
      other: overall.total - determined.total,
      overstatedCarryForward: sum(overstated, (amount) => amount),
      provisional,
    },
  };
}
