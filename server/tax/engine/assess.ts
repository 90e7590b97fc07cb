import type { Assessment, SourceReport } from '../../../lib/contracts/assessment.ts';
import type { Evidence } from '../../../lib/contracts/finding.ts';
import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import { correctionsOf } from '../forms/f29/corrections/plan.ts';
import type { TaxpayerRecords } from '../records/taxpayer-records.ts';
import { sum } from '../rounding.ts';
import { pendingOverstatements } from '../taxes/iva/replay/replay-debts.ts';
import { replayTable } from '../taxes/iva/replay/replay-table.ts';
import { RULES_VERSION } from './catalogue.ts';
import { exposureOf } from './debts/exposure.ts';
import { type Conclusion, type Explanations, examine } from './examine.ts';
import { type Facts, gatherFacts } from './facts/facts.ts';
import { isReconciled } from './facts/month.ts';
import type { Parameters } from './parameters/parameters.ts';
import { expositionAreas } from './result/areas.ts';
import { checkOf, missingInputs } from './result/checks.ts';
import { coverageOf, documentCount, inputsOf, meanMonthlySales, monthlyVatOf } from './result/coverage.ts';
import { publish } from './result/findings.ts';
import { mainSuppliers } from './result/main-suppliers.ts';
import { noticesOf } from './result/notices.ts';
import { obligationsOf } from './result/obligations.ts';
import { returnsSummary } from './result/returns-summary.ts';
import { blindSpotsOf, uncheckedOf } from './result/unchecked.ts';
import { scoreOf } from './score.ts';

export interface AssessOptions {
  explanations?: Explanations;
  sources?: SourceReport[];
}

export interface Assessed {
  assessment: Assessment;
  /** All of a finding's evidence, or a page of it. An unknown id has none. */
  evidenceOf(findingId: string, offset?: number, limit?: number): Evidence[];
}

function rate({ raised, replays, debts }: Conclusion, facts: Facts) {
  const weighed = raised.map((finding) => ({ ...finding, amount: finding.weight }));
  const { contributions, score, level } = scoreOf(weighed, meanMonthlySales(facts), facts.months.some(isReconciled));
  const overstated = sum(pendingOverstatements(replays.determined), ({ amount }) => amount);
  return { contributions, rating: { score, level, exposure: exposureOf(debts, overstated, facts) } };
}

/** Pure: the same records, date and parameters always give the same assessment. */
export function assess(
  records: TaxpayerRecords,
  asOf: CalendarDate,
  parameters: Parameters,
  { explanations = new Map(), sources = [] }: AssessOptions = {},
): Assessed {
  const facts = gatherFacts(records, asOf, parameters);
  const examination = examine(facts, explanations);
  const { runs, raised, replays, debts, unreviewed } = examination;
  const { contributions, rating } = rate(examination, facts);
  const checks = runs.map((run) => checkOf(run, facts));
  const unchecked = uncheckedOf(facts);
  const findings = raised.map((finding, index) => publish(finding, contributions[index] ?? 0));
  const result = {
    debts: debts.map(({ audit: _audit, ...debt }) => debt),
    payments: facts.payments,
    unchecked,
    blindSpots: blindSpotsOf(facts, unchecked),
    findings,
  };
  const assessment: Assessment = {
    rut: records.rut,
    asOf,
    rulesVersion: RULES_VERSION,
    ...rating,
    documents: documentCount(facts),
    coverage: facts.months.map(coverageOf),
    sources,
    ...result,
    obligations: obligationsOf(runs, result, facts),
    returns: returnsSummary(facts),
    unreviewed: unreviewed && rate(unreviewed, facts).rating,
    areas: expositionAreas({ checks, findings }).map(({ findings: own, ...area }) => ({
      ...area,
      findingCount: own.length,
    })),
    checks,
    missing: missingInputs(runs, facts),
    months: facts.months.map(monthlyVatOf),
    replay: {
      determined: replayTable(replays, 'determined', debts),
      contingent: replayTable(replays, 'contingent', debts),
    },
    mainSuppliers: mainSuppliers(facts),
    inputs: inputsOf(facts),
    notices: noticesOf(facts, examination),
    // Last, so that what a draft lacks in the tables does not make the exposure provisional.
    corrections: correctionsOf(facts, examination),
  };
  const evidence = new Map(raised.map((finding) => [finding.id, finding.evidence]));
  return {
    assessment,
    evidenceOf: (findingId, offset = 0, limit = Number.POSITIVE_INFINITY) =>
      evidence.get(findingId)?.slice(offset, offset + limit) ?? [],
  };
}
