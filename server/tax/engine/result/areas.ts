import type { Assessment, Check } from '../../../../lib/contracts/assessment.ts';
import type { ExpositionArea, Finding } from '../../../../lib/contracts/finding.ts';
import { AREA_TITLES, AREAS, type FindingClass, type Outcome } from '../../../../lib/domain/finding-labels.ts';
import { isOpen } from '../../../../lib/domain/open-finding.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import { sum } from '../../rounding.ts';
import { gravest } from './checks.ts';

function outcomeIn(check: Check, period: Period): Outcome {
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
