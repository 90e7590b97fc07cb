import type { Check, MissingInput } from '../../../../lib/contracts/assessment.ts';
import { periodOf } from '../../../../lib/domain/calendar-date.ts';
import type { Outcome } from '../../../../lib/domain/finding-labels.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import { noPaymentDeadline } from '../deadline.ts';
import { type Facts, monthAt } from '../facts/facts.ts';
import { INPUT_TITLES, type Input, type Lack } from '../rules/inputs.ts';
import type { RuleRun } from '../rules/runner.ts';

const GRAVEST_FIRST: Outcome[] = ['flagged', 'missing-data', 'clear', 'not-applicable'];

/** Having looked at nothing is missing data. */
export const gravest = (outcomes: readonly Outcome[]): Outcome =>
  GRAVEST_FIRST.find((outcome) => outcomes.includes(outcome)) ?? 'missing-data';

/** Nobody can supply a return that is not due, or the whole register of a month that has not ended. */
export function isObtainable({ input, period }: Lack, facts: Facts): boolean {
  if (period === null) return true;
  if (input === 'f29') return !(monthAt(facts, period)?.notYetDue ?? facts.asOf <= noPaymentDeadline(period));
  return !['sales', 'purchases', 'sales-summary', 'fees', 'payroll'].includes(input) || period < periodOf(facts.asOf);
}

export function checkOf({ rule, verdicts }: RuleRun, facts: Facts): Check {
  const outcomes = new Map<Period, Outcome>();
  for (const { periods, outcome } of verdicts)
    for (const period of periods) outcomes.set(period, gravest([outcome, outcomes.get(period) ?? outcome]));
  const periodsWith = (outcome: Outcome) => [...outcomes.keys()].filter((p) => outcomes.get(p) === outcome).sort();
  // The month in progress always lacks something, and would hide how all the others ended.
  const ripe = verdicts.filter(
    ({ outcome, lacks }) =>
      outcome !== 'missing-data' || lacks.length === 0 || lacks.some((lack) => isObtainable(lack, facts)),
  );
  const telling = ripe.length > 0 ? ripe : verdicts;
  return {
    rule: rule.id,
    title: rule.title,
    area: rule.area,
    outcome: gravest(telling.map(({ outcome }) => outcome)),
    clear: periodsWith('clear'),
    flagged: periodsWith('flagged'),
    notApplicable: periodsWith('not-applicable'),
    missingData: periodsWith('missing-data'),
  };
}

export function missingInputs(runs: readonly RuleRun[], facts: Facts): MissingInput[] {
  const lacks = runs.flatMap(({ rule, verdicts }) =>
    verdicts
      .flatMap((verdict) => verdict.lacks)
      .filter((lack) => isObtainable(lack, facts))
      .map((lack) => ({ ...lack, rule: rule.id })),
  );
  if (facts.months.length === 0)
    for (const { rule } of runs.filter(({ verdicts }) => verdicts.length === 0))
      for (const input of ['f29', 'sales', 'purchases'] as const) lacks.push({ input, period: null, rule: rule.id });
  return (Object.keys(INPUT_TITLES) as Input[]).flatMap((input) => {
    const own = lacks.filter((lack) => lack.input === input);
    if (own.length === 0) return [];
    const periods = [...new Set(own.flatMap(({ period }) => period ?? []))].sort();
    return [{ input, title: INPUT_TITLES[input], periods, rules: [...new Set(own.map(({ rule }) => rule))] }];
  });
}
