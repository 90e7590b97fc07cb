import { addMonths, formatPeriodRuns, type Period, periodRange } from '../../../lib/domain/period.ts';
import {
  type Lack,
  lackIf,
  missingData,
  NOT_APPLICABLE,
  type Result,
  type RuleOnRecords,
  type RuleOnReview,
  type Verdict,
} from '../engine/rule.ts';
import type { TaxModule } from '../engine/tax-module.ts';
import { precedesActivity } from '../forms/f29/due.ts';
import { F29 } from '../forms/f29/lines.ts';
import { type Facts, monthAt } from './facts.ts';
import { isSettled, type Month } from './month.ts';

export type RecordsRule = RuleOnRecords<Facts>;

export type ReviewRule = RuleOnReview<Facts>;

export type MonthlyTax = TaxModule<Facts, Month>;

export const ON_THE_F29 = { form: F29, periods: ({ months }: Facts) => months };

/** A fact of a month that a rule cannot run without. */
export type Need = 'sales' | 'purchases' | 'declared';

/** What it would take to meet some needs in a period, in range or not. A return known not to exist is no lack. */
export function lacksOf(period: Period, needs: readonly Need[], facts: Facts): Lack[] {
  const month = monthAt(facts, period);
  return needs.flatMap((need) =>
    need === 'declared'
      ? lackIf(
          !(month && (isSettled(month) || month.f29 === 'not-required')),
          month?.asksCategory ? 'category' : 'f29',
          { period },
        )
      : lackIf(!month?.[need], need, { period }),
  );
}

export type MonthWith<Needs extends Need> = Month & { [Fact in Needs]: NonNullable<Month[Fact]> };

export const meets = <Needs extends Need>(month: Month, needs: readonly Needs[]): month is MonthWith<Needs> =>
  needs.every((need) => month[need] !== null);

export const eachMonth = (facts: Facts, check: (month: Month) => Result): Verdict[] =>
  facts.months.map((month) => {
    const { outcome, findings, lacks } = check(month);
    return { outcome, findings, lacks, periods: [month.period] };
  });

/** A check of each month that has what it needs. The others are missing data, or have no return to check. */
export const monthly =
  <Needs extends Need>(needs: readonly Needs[], check: (month: MonthWith<Needs>, facts: Facts) => Result) =>
  (facts: Facts): Verdict[] =>
    eachMonth(facts, (month) => {
      if (meets(month, needs)) return check(month, facts);
      const noReturn = month.f29 === 'missing' || month.exemptFromFiling;
      if (noReturn && needs.some((need) => need === 'declared')) return NOT_APPLICABLE;
      return missingData(lacksOf(month.period, needs, facts));
    });

/**
 * One check over the last twelve months that end in a month with what it needs, given at least `fewest` such months.
 * Earlier months are not its concern.
 */
export const overTwelveMonths =
  <Needs extends Need>(
    needs: readonly Needs[],
    fewest: number,
    check: (months: MonthWith<Needs>[], facts: Facts) => Result,
  ) =>
  (facts: Facts): Verdict[] => {
    const last = facts.months.findLast((month) => meets(month, needs)) ?? facts.months.at(-1);
    if (!last) return [];
    const year = periodRange(addMonths(last.period, -11), last.period);
    const usable = facts.months.filter((month) => meets(month, needs)).filter(({ period }) => year.includes(period));
    const lacks = year
      .filter((period) => !precedesActivity(period, facts.profile))
      .flatMap((period) =>
        monthAt(facts, period) ? lacksOf(period, needs, facts) : lackIf(true, 'earlier-months', { period }),
      );
    const enough = usable.length >= fewest;
    const rest = eachMonth(facts, ({ period }) => {
      if (period < addMonths(last.period, -11)) return NOT_APPLICABLE;
      const own = enough ? lacksOf(period, needs, facts) : lacks;
      return own.length > 0 ? missingData(own) : NOT_APPLICABLE;
    });
    return enough ? [...rest, { ...check(usable, facts), periods: usable.map(({ period }) => period) }] : rest;
  };

/** The stretches of consecutive items that pass a test. */
export function runsOf<Item, Kept extends Item>(items: readonly Item[], test: (item: Item) => item is Kept): Kept[][] {
  const runs: Kept[][] = [[]];
  for (const item of items)
    if (test(item)) runs.at(-1)?.push(item);
    else runs.push([]);
  return runs.filter((run) => run.length > 0);
}

/** `enero de 2026 a junio de 2026`. */
export const formatMonths = (months: readonly Month[]): string => formatPeriodRuns(months.map(({ period }) => period));
