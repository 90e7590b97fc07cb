import type { Charges, Exposure } from '../../../../../lib/contracts/assessment.ts';
import type { Finding } from '../../../../../lib/contracts/finding.ts';
import { type CalendarDate, periodOf } from '../../../../../lib/domain/calendar-date.ts';
import { isOpen } from '../../../../../lib/domain/open-finding.ts';
import { aboveCarriedTolerance } from '../../../engine/carried-credit.ts';
import type { Facts } from '../../../engine/facts/facts.ts';
import { TABLE_NAMES } from '../../../engine/parameters/definitions.ts';
import { utmOf } from '../../../engine/parameters/parameters.ts';
import { addCharges, chargesOf, type Discovery, withSurcharges } from '../../../engine/surcharges.ts';
import { sum } from '../../../rounding.ts';
import type { Replays, Step } from './replay.ts';

const OUTSIDE_THE_REPLAY = ['ppm-shortfall', 'retained-vat-unpaid', 'f29-late'];

type Counted = Pick<Finding, 'rule' | 'class' | 'amount' | 'prescribed' | 'explained'>;

/** What a step would cost on `asOf`. A prescribed month shows its bare tax, which no total includes. */
export function chargesOfStep({ month, figures }: Step, asOf: CalendarDate, discovery?: Discovery): Charges {
  const tax = figures?.tax ?? 0;
  if (!figures || month.prescribed) return chargesOf(tax);
  if (month.f29 === 'missing' && tax === 0) return chargesOf(0, 0, 0, utmOf(periodOf(asOf), month.parameters));
  return withSurcharges(tax, month, asOf, discovery);
}

const totalOf = (steps: readonly Step[], asOf: CalendarDate, discovery?: Discovery): Charges =>
  addCharges(steps.filter(({ month }) => !month.prescribed).map((step) => chargesOfStep(step, asOf, discovery)));

/** The carried credit overstated where the replay ends or breaks, with the step that stopped it, if any. */
export const pendingOverstatements = (steps: readonly Step[]) =>
  steps.flatMap(({ month, figures }, index) => {
    const next = steps[index + 1];
    if (!figures || figures.declaredCarriedOut === null || next?.figures) return [];
    const difference = figures.declaredCarriedOut - figures.carriedOut;
    const amount = aboveCarriedTolerance(difference, month.period, month.parameters);
    return amount > 0 ? [{ month, amount, next }] : [];
  });

export function exposureOf({ asOf, parameters }: Facts, replays: Replays, findings: readonly Counted[]): Exposure {
  const determined = totalOf(replays.determined, asOf);
  const all = totalOf(replays.contingent, asOf);
  const added = (part: keyof Charges) => Math.max(0, all[part] - determined[part]);
  const overstatedCarryForward = sum(pendingOverstatements(replays.determined), ({ amount }) => amount);
  const provisionalTables = TABLE_NAMES.filter((table) => parameters.lacking.has(table));
  return {
    determined,
    contingent: chargesOf(added('tax'), added('indexation'), added('interest'), added('fines')),
    other: sum(findings, (finding) =>
      finding.class === 'determined' && isOpen(finding) && OUTSIDE_THE_REPLAY.includes(finding.rule)
        ? finding.amount
        : 0,
    ),
    overstatedCarryForward,
    provisional: provisionalTables.length > 0,
    provisionalTables,
    audit: totalOf(replays.determined, asOf, 'audit'),
  };
}
