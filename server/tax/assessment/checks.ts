import type { Assessment, Check, MissingInput } from '../../../lib/contracts/assessment.ts';
import type { ExpositionArea, Finding } from '../../../lib/contracts/finding.ts';
import { periodOf } from '../../../lib/domain/calendar-date.ts';
import { AREA_TITLES, AREAS, type FindingClass, type Outcome } from '../../../lib/domain/finding-labels.ts';
import { INPUT_TITLES, type Input } from '../../../lib/domain/inputs.ts';
import { isOpen } from '../../../lib/domain/open-finding.ts';
import { isYear, type Period } from '../../../lib/domain/period.ts';
import type { Lack, RuleRun } from '../engine/rule.ts';
import { type Facts, monthAt } from '../facts/facts.ts';
import { noPaymentDeadline } from '../forms/f29/due.ts';
import { sum } from '../rounding.ts';

const GRAVEST_FIRST: Outcome[] = ['flagged', 'missing-data', 'clear', 'not-applicable'];

/** Having looked at nothing is missing data. */
const gravest = (outcomes: readonly Outcome[]): Outcome =>
  GRAVEST_FIRST.find((outcome) => outcomes.includes(outcome)) ?? 'missing-data';

/** Nobody can supply a return that is not due, or the whole register of a month that has not ended. */
export function isObtainable({ input, period }: Lack, facts: Facts): boolean {
  if (period === null) return true;
  if (input === 'f29' || input === 'category')
    return !(monthAt(facts, period)?.notYetDue ?? facts.asOf <= noPaymentDeadline(period));
  return (
    !['sales', 'purchases', 'sales-summary', 'fees', 'fees-issued', 'payroll'].includes(input) ||
    period < periodOf(facts.asOf)
  );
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
  const lacking = new Map<Input, { periods: Set<Period>; rules: Set<string> }>();
  const note = ({ input, period }: Lack, rule: string) => {
    const { periods, rules } = lacking.get(input) ?? { periods: new Set<Period>(), rules: new Set<string>() };
    lacking.set(input, { periods: period ? periods.add(period) : periods, rules: rules.add(rule) });
  };
  for (const { rule, verdicts } of runs) {
    for (const { lacks } of verdicts) for (const lack of lacks) if (isObtainable(lack, facts)) note(lack, rule.id);
    if (facts.months.length + verdicts.length === 0)
      for (const input of ['f29', 'sales', 'purchases'] as const) note({ input, period: null }, rule.id);
  }
  return (Object.keys(INPUT_TITLES) as Input[]).flatMap((input) => {
    const own = lacking.get(input);
    return own ? { input, title: INPUT_TITLES[input], periods: [...own.periods].sort(), rules: [...own.rules] } : [];
  });
}

function outcomeIn(check: Check, period: Period): Outcome {
  if (isYear(period) !== (check.area === 'renta')) return 'not-applicable';
  if (check.flagged.includes(period)) return 'flagged';
  if (check.clear.includes(period)) return 'clear';
  return check.notApplicable.includes(period) ? 'not-applicable' : 'missing-data';
}

/** Each area's outcome, pesos and findings: over some periods, or over the whole assessment. */
export function expositionAreas(
  { checks, findings }: Pick<Assessment, 'checks' | 'findings'>,
  periods?: readonly Period[],
): ExpositionArea[] {
  const concerns = ({ period, rule }: Finding): boolean => {
    const own = period ? [period] : (checks.find((check) => check.rule === rule)?.flagged ?? []);
    return !periods || own.some((each) => periods.includes(each));
  };
  return AREAS.map((area) => {
    const own = findings.filter((finding) => finding.area === area && concerns(finding));
    const outcomes = checks
      .filter((check) => check.area === area)
      .flatMap((check) => periods?.map((period) => outcomeIn(check, period)) ?? check.outcome)
      // A rule may file a finding under another area, as a wrong rate on a sale.
      .map((outcome) => (outcome === 'flagged' ? 'clear' : outcome));
    const pesosOf = (wanted: FindingClass) =>
      sum(own, (finding) => (finding.class === wanted && isOpen(finding) ? finding.amount : 0));
    return {
      area,
      title: AREA_TITLES[area],
      outcome: own.length > 0 ? 'flagged' : gravest(outcomes),
      amount: pesosOf('determined'),
      contingentAmount: pesosOf('contingent'),
      findings: own,
    };
  });
}
