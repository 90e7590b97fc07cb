import { periodOf } from '../../../lib/domain/calendar-date.ts';
import { addCharges, chargesOf, surcharged } from './charges.ts';
import { creditExcesses, debitGap, moveTiming } from './differences.ts';
import { documentHits, type Hit } from './document-rules.ts';
import { type Facts, factsOf } from './facts.ts';
import { creditOf, type Doc, type Found, sum, type Taxpayer } from './model.ts';
import { type Replayed, replay } from './replay.ts';
import * as rules from './return-rules.ts';
import { aboveCarried, lookUp, ranOut } from './tables.ts';

const OUTSIDE_THE_REPLAY = ['ppm-shortfall', 'retained-vat-unpaid', 'f29-late'];

const largestHit = (hits: Hit[], doc: Doc) =>
  Math.max(0, ...hits.filter((hit) => hit.doc === doc).map(({ amount }) => amount));

const lostCredit = (month: Facts, hits: Hit[]) =>
  sum(month.purchases, (doc) => Math.min(creditOf(doc), largestHit(hits, doc)));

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
  const disallowed = (month: Facts) => (commonUse[months.indexOf(month)] > 0 ? month.beyondShare : 0);
  const D = months.map((month) => month.D + sum(month.sales, (doc) => largestHit(hits, doc)));
  const C = months.map((month) => month.C - lostCredit(month, hits) - disallowed(month));
  const gap = months.map((month, at) => debitGap(month, D[at]));
  return replay(months, { D, C, gap, excess: creditExcesses(months, C) });
}

function exposureOf(months: Facts[], results: (Replayed | null)[], asOf: string, audit = false) {
  return addCharges(
    months.flatMap(({ period, deadline, state, prescribed }, at) => {
      const result = results[at];
      if (!result || prescribed) return [];
      if (state === 'missing' && result.tax === 0)
        return chargesOf((part) => (part === 'fines' ? lookUp('utm', periodOf(asOf)) : 0));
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
    if (state === 'missing') return [{ rule: 'f29-missing', class: 'determined', period, amount: first[at]?.tax ?? 0 }];
    if (state === 'unknown') return [];
    const all: [string, boolean, number][] = [
      ['f29-late', true, rules.lateFiling(month, asOf)],
      ['debit-underdeclared', !month.mayBeOthers, debitGap(month, month.D)],
      ['credit-overdeclared', month.hasHistory, standing[at]],
      ['carry-forward-overstated', true, carried[at]],
      ['f29-arithmetic', true, rules.arithmeticError(month)],
      ['retained-vat-unpaid', true, month.hasPurchases ? rules.retentionUnpaid(month) : 0],
      ['ppm-shortfall', true, rules.ppmShortfall(month)],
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
  // A prescribed finding is priced too, but is no part of the exposure.
  for (const month of months) if (!month.prescribed) rules.lateFiling(month, asOf);
  const provisional = ranOut.size > 0;
  const findings = [
    ...findingsOf(months, asOf, first, standing, commonUse),
    ...hits.map(({ rule, period, amount }) => ({
      rule,
      class: rule === 'duplicate-document' ? 'determined' : 'contingent',
      period,
      amount,
    })),
  ];
  const isOwed = ({ rule, period }: Found) =>
    OUTSIDE_THE_REPLAY.includes(rule) && months.some((month) => month.period === period && !month.prescribed);
  const overstated = months.map(({ state, code, period }, at) =>
    state === 'filed' && !first[at + 1] ? aboveCarried(code(77) - first[at].out, period) : 0,
  );
  return {
    findings,
    exposure: {
      determined,
      audit: exposureOf(months, first, asOf, true),
      contingent: chargesOf((part) => Math.max(0, whole[part] - determined[part])),
      other: sum(findings.filter(isOwed), ({ amount }) => amount),
      overstatedCarryForward: sum(overstated, (amount) => amount),
      provisional,
    },
  };
}
