import { periodOf } from '../../../lib/domain/calendar-date.ts';
import { builderBalances } from './balances.ts';
import { addCharges, chargesOf, surcharged } from './charges.ts';
import { creditExcesses, debitGap, moveTiming } from './differences.ts';
import { documentHits, type Hit } from './document-rules.ts';
import { type Facts, factsOf } from './facts.ts';
import { billsPostponed, feesUnpaid, giroCharges, overdueGiros } from './fees-and-giros.ts';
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

const exemptCredit = ({
  state,
  hasPurchases,
  sortsPurchases,
  isMostlyExempt,
  allowedOf,
  c,
  C,
  purchaseTolerance,
}: Facts) =>
  state === 'filed' && hasPurchases && !sortsPurchases && isMostlyExempt
    ? above(c - allowedOf(C), purchaseTolerance)
    : 0;

const beyondShare = ({ sortsPurchases, allowedOf, C }: Facts) => (sortsPurchases ? 0 : Math.max(0, C) - allowedOf(C));

/** The last three or more missing months, where nothing shows that the taxpayer went on. */
function silentMonths(months: Facts[], { start }: Taxpayer): Facts[] {
  const silent = months.filter(
    ({ state }, at) => state === 'missing' && months.slice(at).every((each) => !each.showsLife),
  );
  return !start && silent.length >= 3 ? silent : [];
}

/** What a month owes beside its IVA, in the order in which a giro is set against it. */
const otherDebts = (month: Facts): number[] =>
  month.state === 'unknown'
    ? []
    : [
        rules.ilaOwed(month),
        month.hasPurchases ? rules.retentionUnpaid(month) : 0,
        rules.advanceUnpaid(month),
        ...[rules.ppmShortfall(month), rules.trainingExcess(month)].sort((a, b) => b - a),
      ];

/** A month's debts, its IVA first, less what a giro of its F29 already bills. */
function unbilled(month: Facts, iva: number[], taxpayer: Taxpayer): number[] {
  let billed = sum(overdueGiros(taxpayer), (giro) =>
    giro.period === month.period &&
    giro.form === 29 &&
    !billsPostponed(giro, month, taxpayer) &&
    giroCharges(giro, taxpayer.asOf).total > 0
      ? giro.balance
      : 0,
  );
  return [...iva, ...otherDebts(month)].map((pesos) => {
    const covered = Math.min(billed, pesos);
    billed -= covered;
    return pesos - covered;
  });
}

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
    (commonUse[months.indexOf(month)] > 0 ? month.beyondShare : 0) + (exemptCredit(month) ? beyondShare(month) : 0);
  const D = months.map((month) => month.D + sum(month.sales, (doc) => largestHit(hits, doc)));
  const C = months.map((month) => month.C - lostCredit(month, hits) - disallowed(month));
  const gap = months.map((month, at) => debitGap(month, D[at]));
  const excess = creditExcesses(months, C, (earlier, month) => (exemptCredit(month) ? beyondShare(earlier) : 0));
  return replay(months, { D, C, gap, excess });
}

function exposureOf(months: Facts[], results: (Replayed | null)[], asOf: string) {
  return addCharges(
    months.flatMap(({ period, deadline, prescribed }, at) => {
      const result = results[at];
      if (!result || prescribed) return [];
      return surcharged(result.tax, period, deadline, asOf);
    }),
  );
}

function findingsOf(
  months: Facts[],
  taxpayer: Taxpayer,
  first: (Replayed | null)[],
  standing: number[],
  commonUse: number[],
) {
  const { asOf } = taxpayer;
  const silent = silentMonths(months, taxpayer);
  const carried = rules.carryOverstatements(months);
  const balances = builderBalances(months);
  return months.flatMap((month, at): Found[] => {
    const { period, state } = month;
    const ppm = rules.unfiledPpm(months, at);
    if (state === 'missing')
      return [
        {
          rule: 'f29-missing',
          class: silent.includes(month) ? 'contingent' : 'determined',
          period,
          amount: first[at]?.tax ?? 0,
        },
        ...(ppm ? [{ rule: 'ppm-shortfall', class: 'contingent', period, amount: ppm }] : []),
      ];
    if (state === 'unknown') return [];
    const all: [string, boolean, number][] = [
      ['f29-late', true, rules.lateFiling(month, asOf).total],
      ['debit-underdeclared', !month.mayBeOthers, debitGap(month, month.D)],
      ['credit-overdeclared', month.hasHistory, standing[at]],
      ['carry-forward-overstated', true, carried[at] + balances[at].overstated],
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
  const replayed = exposureOf(months, first, asOf);
  const whole = exposureOf(months, secondReplay(months, hits, commonUse), asOf);
  const giros = overdueGiros(taxpayer).map((giro) => giroCharges(giro, asOf));
  const fees = feesUnpaid(months);
  const feeCharges = months.flatMap(({ period, deadline, prescribed }, at) =>
    prescribed
      ? []
      : [fees[at], rules.unfiledPpm(months, at)].map((pesos) => surcharged(pesos, period, deadline, asOf)),
  );
  const silent = silentMonths(months, taxpayer);
  const fined = months.filter(
    (month, at) =>
      month.state === 'missing' &&
      !month.prescribed &&
      !first[at]?.tax &&
      otherDebts(month).every((pesos) => pesos === 0),
  );
  const finesOf = (some: Facts[]) =>
    some.map(() => chargesOf((part) => (part === 'fines' ? lookUp('utm', periodOf(asOf)) : 0)));
  const open = months.filter(({ prescribed }) => !prescribed);
  const balances = builderBalances(months);
  const ivaOf = (at: number) => [first[at]?.tax ?? 0, balances[at].setOff];
  const debts = (audit: boolean) =>
    open.map((month) =>
      unbilled(month, ivaOf(months.indexOf(month)), taxpayer).map((pesos) =>
        surcharged(pesos, month.period, month.deadline, asOf, audit),
      ),
    );
  const fixed = [
    ...finesOf(fined.filter((month) => !silent.includes(month))),
    ...open.map((month) => rules.lateFiling(month, asOf)),
    ...giros,
  ];
  const late = addCharges(
    months.flatMap((month, at) => (month.prescribed ? [] : rules.lateDebit(month, months[at + 1]))),
  );
  const contingent = chargesOf((part) => Math.max(0, whole[part] + late[part] - replayed[part]));
  const unused = unusedHits(months, hits, standing);
  const [voluntary, audited] = [debts(false), debts(true)];
  const provisional = ranOut.size > 0;
  const findings = [
    ...findingsOf(months, taxpayer, first, standing, commonUse),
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
      determined: addCharges(voluntary.flatMap((own) => own.slice(0, 2))),
      contingent,
      overall: {
        determined: addCharges([...voluntary.flat(), ...fixed]),
        contingent: addCharges([
          contingent,
          ...feeCharges,
          ...finesOf(fined.filter((month) => silent.includes(month))),
        ]),
        audit: addCharges([...audited.flat(), ...fixed]),
      },
      overstatedCarryForward: sum(overstated, (amount) => amount),
      provisional,
    },
  };
}
