import type { Assessment, SourceReport } from '../../../lib/contracts/assessment.ts';
import type { Evidence } from '../../../lib/contracts/finding.ts';
import { unreadMonths } from '../../../lib/contracts/known-exposure.ts';
import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import { isOpen } from '../../../lib/domain/open-finding.ts';
import { type Conclusion, type Explanations, examine } from '../engine/examine.ts';
import { exposureOf } from '../engine/exposure.ts';
import { publish } from '../engine/finding.ts';
import { scoreOf } from '../engine/score.ts';
import { uncheckedOf } from '../engine/unchecked.ts';
import { type Facts, gatherFacts } from '../facts/facts.ts';
import { isReconciled } from '../facts/month.ts';
import { correctionsOf } from '../forms/f29/corrections/plan.ts';
import type { Parameters } from '../parameters/parameters.ts';
import type { TaxpayerRecords } from '../records/taxpayer-records.ts';
import { sum } from '../rounding.ts';
import { paymentsOf } from '../taxes/giros/facts.ts';
import { replayOf } from '../taxes/iva/replay/replay.ts';
import { pendingOverstatements, replayTable } from '../taxes/iva/replay/results.ts';
import { mainSuppliers } from '../taxes/iva/suppliers.ts';
import { F29_TAXES, RULES_VERSION, TAX_MODULES } from '../taxes/list.ts';
import { caveatsOf } from './caveats.ts';
import { checkOf, expositionAreas, missingInputs } from './checks.ts';
import { coverageOf, documentCount, inputsOf, meanMonthlySales, monthlyVatOf } from './coverage.ts';
import { obligationsOf, ofMonthsRead } from './obligations.ts';
import { returnsSummary } from './returns-summary.ts';
import { blindSpotsOf, publishUnchecked } from './unchecked.ts';

export interface AssessOptions {
  explanations?: Explanations;
  sources?: SourceReport[];
}

export interface Assessed {
  assessment: Assessment;
  /** All of a finding's evidence, or a page of it. An unknown id has none. */
  evidenceOf(findingId: string, offset?: number, limit?: number): Evidence[];
}

function rate(conclusion: Conclusion, facts: Facts, sources: readonly SourceReport[]) {
  const { raised, debts } = conclusion;
  const weighed = raised.map((finding) => ({ ...finding, amount: finding.weight }));
  // The few clean months of a sync cut short are no all-clear.
  const isTooSoon = unreadMonths(sources) && !raised.some((finding) => finding.class !== 'signal' && isOpen(finding));
  const compared = facts.months.some(isReconciled) && !isTooSoon;
  const { contributions, score, level } = scoreOf(weighed, meanMonthlySales(facts), compared);
  const overstated = sum(pendingOverstatements(replayOf(facts, conclusion)), ({ amount }) => amount);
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
  const examination = examine(TAX_MODULES, facts, explanations);
  const { runs, raised, debts, unreviewed } = examination;
  const { contributions, rating } = rate(examination, facts, sources);
  const checks = runs.map((run) => checkOf(run, facts));
  const unchecked = uncheckedOf(TAX_MODULES, facts);
  const findings = raised.map((finding, index) => publish(finding, contributions[index] ?? 0));
  const unseen = blindSpotsOf(facts, unchecked);
  const assessment: Assessment = {
    rut: records.rut,
    asOf,
    rulesVersion: RULES_VERSION,
    ...rating,
    documents: documentCount(facts),
    coverage: facts.months.map(coverageOf),
    sources,
    debts: debts.map(({ audit: _audit, ...debt }) => debt),
    payments: paymentsOf(facts),
    unchecked: unchecked.map(publishUnchecked),
    blindSpots: unseen.map(({ topic, text }) => ({ topic, text })),
    findings,
    obligations: obligationsOf(examination, { unchecked, unseen }, facts).map((line) =>
      unreadMonths(sources) ? ofMonthsRead(line) : line,
    ),
    returns: returnsSummary(facts),
    unreviewed: unreviewed && rate(unreviewed, facts, sources).rating,
    areas: expositionAreas({ checks, findings }).map(({ findings: own, ...area }) => ({
      ...area,
      findingCount: own.length,
    })),
    checks,
    missing: missingInputs(runs, facts),
    months: facts.months.map(monthlyVatOf),
    replay: {
      determined: replayTable(facts, examination, 'determined'),
      contingent: replayTable(facts, examination, 'contingent'),
    },
    mainSuppliers: mainSuppliers(facts),
    inputs: inputsOf(facts),
    caveats: caveatsOf(facts, examination),
    // Last, so that what a draft lacks in the tables does not make the exposure provisional.
    corrections: correctionsOf(F29_TAXES, facts, examination),
  };
  const evidence = new Map(raised.map((finding) => [finding.id, finding.evidence]));
  return {
    assessment,
    evidenceOf: (findingId, offset = 0, limit = Number.POSITIVE_INFINITY) =>
      evidence.get(findingId)?.slice(offset, offset + limit) ?? [],
  };
}
