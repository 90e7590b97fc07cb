import type { Assessment } from '../../../../lib/contracts/assessment.ts';
import { knownExposure } from '../../../../lib/contracts/known-exposure.ts';
import { isOpen } from '../../../../lib/domain/open-finding.ts';
import { coverageOf } from '../../../../lib/views/figures.ts';
import type { Standing } from '../../../infra/database/schema/standings.ts';

/** What a run's row and a standing both keep of an assessment. */
export function headlineOf(assessment: Assessment) {
  const { level, score, rulesVersion } = assessment;
  const { determined, contingent } = knownExposure(assessment);
  return {
    rulesVersion,
    level,
    score,
    exposure: determined,
    contingentExposure: contingent,
    ...coverageOf(assessment),
  };
}

function absencesOf({ coverage, months, findings, missing }: Assessment): Standing['absences'] {
  const flagged = new Set(
    findings.filter((each) => isOpen(each) && each.rule === 'f29-missing').map((each) => each.period),
  );
  const asksCategory = missing.some(({ input }) => input === 'category');
  const absences: Standing['absences'] = {};
  for (const { period, f29 } of coverage.filter((month) => month.f29 !== 'filed')) {
    const { registeredDebit = null, registeredCredit = null } = months.find((month) => month.period === period) ?? {};
    const owes = registeredDebit !== null && registeredCredit !== null && registeredDebit > registeredCredit;
    if (f29 === 'missing' && !flagged.has(period)) absences[period] = 'excused';
    else if (owes) absences[period] = 'owing';
    else if ((registeredDebit ?? 0) > 0) absences[period] = 'selling';
    else if (f29 === 'missing' || (f29 === 'unknown' && !asksCategory)) absences[period] = 'required';
  }
  return absences;
}

export function assessmentColumns(assessment: Assessment) {
  const { asOf, exposure, findings, debts, payments } = assessment;
  return {
    ...headlineOf(assessment),
    asOf,
    exposureByTax: Object.fromEntries(exposure.byTax.map(({ tax, determined }) => [tax, determined.total])),
    prescribesOn: debts.flatMap((debt) => (debt.prescribed ? [] : debt.prescribesOn)).sort()[0] ?? null,
    provisional: exposure.provisional,
    findingCount: findings.filter((finding) => isOpen(finding) && finding.class !== 'signal').length,
    payments: payments.filter(({ state }) => state !== 'paid'),
    absences: absencesOf(assessment),
  } satisfies Partial<Standing>;
}
