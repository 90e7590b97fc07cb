import type { Assessment, SourceReport } from '../../../lib/contracts/assessment.ts';
import type { Evidence, Explanation } from '../../../lib/contracts/finding.ts';
import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import type { TaxpayerRecords } from '../records/taxpayer-records.ts';
import { exposureOf } from '../taxes/iva/replay/exposure.ts';
import { type Replays, replayBoth } from '../taxes/iva/replay/replay.ts';
import { replayTable } from '../taxes/iva/replay/replay-table.ts';
import { RULES, RULES_VERSION } from './catalogue.ts';
import { type Facts, gatherFacts } from './facts/facts.ts';
import { isReconciled } from './facts/month.ts';
import type { Parameters } from './parameters/parameters.ts';
import { expositionAreas } from './result/areas.ts';
import { checkOf, missingInputs, type RuleRun } from './result/checks.ts';
import { coverageOf, documentCount, inputsOf, meanMonthlySales, monthlyVatOf } from './result/coverage.ts';
import { mostPressingFirst, publish, type Raised, raise, withExplanations } from './result/findings.ts';
import { mainSuppliers } from './result/main-suppliers.ts';
import { noticesOf } from './result/notices.ts';
import { scoreOf } from './score.ts';

/** By finding id. */
type Explanations = ReadonlyMap<string, Explanation>;

export interface AssessOptions {
  explanations?: Explanations;
  sources?: SourceReport[];
}

export interface Assessed {
  assessment: Assessment;
  /** All of a finding's evidence, or a page of it. An unknown id has none. */
  evidenceOf(findingId: string, offset?: number, limit?: number): Evidence[];
}

const raiseAll = (runs: readonly RuleRun[], facts: Facts): Raised[] =>
  runs.flatMap(({ rule, verdicts }) =>
    verdicts.flatMap(({ findings }) => findings.map((draft) => raise(rule, draft, facts))),
  );

const runOnRecords = (facts: Facts): RuleRun[] =>
  RULES.flatMap((rule) => ('check' in rule ? { rule, verdicts: rule.check(facts) } : []));

const runOnReplays = (facts: Facts, replays: Replays): RuleRun[] =>
  RULES.flatMap((rule) => ('checkReplays' in rule ? { rule, verdicts: rule.checkReplays(facts, replays) } : []));

/** Replays the months under the findings known so far, adds those that the replays raise, and weighs them all. */
function conclude(facts: Facts, known: readonly Raised[], explanations: Explanations) {
  const replays = replayBoth(facts, known);
  const runs = runOnReplays(facts, replays);
  const keys = new Set(known.map(({ key }) => key));
  const added = withExplanations(raiseAll(runs, facts), explanations).filter(({ key }) => !keys.has(key));
  const raised = mostPressingFirst([...known, ...added]);
  const { contributions, score, level } = scoreOf(raised, meanMonthlySales(facts), facts.months.some(isReconciled));
  return {
    replays,
    runs,
    raised,
    contributions,
    rating: { score, level, exposure: exposureOf(facts, replays, raised) },
  };
}

/** Pure: the same records, date and parameters always give the same assessment. */
export function assess(
  records: TaxpayerRecords,
  asOf: CalendarDate,
  parameters: Parameters,
  { explanations = new Map(), sources = [] }: AssessOptions = {},
): Assessed {
  const facts = gatherFacts(records, asOf, parameters);
  const recordRuns = runOnRecords(facts);
  const fromRecords = raiseAll(recordRuns, facts);
  const unreviewed = conclude(facts, fromRecords, new Map());
  const explained = withExplanations(unreviewed.raised, explanations).filter((finding) => finding.explained);
  const { replays, runs, raised, contributions, rating } =
    explained.length > 0
      ? conclude(facts, [...explained, ...fromRecords.filter(({ id }) => !explanations.has(id))], explanations)
      : unreviewed;

  const allRuns = [...recordRuns, ...runs].sort((a, b) => RULES.indexOf(a.rule) - RULES.indexOf(b.rule));
  const checks = allRuns.map((run) => checkOf(run, facts));
  const findings = raised.map((finding, index) => publish(finding, contributions[index] ?? 0));
  const assessment: Assessment = {
    rut: records.rut,
    asOf,
    rulesVersion: RULES_VERSION,
    ...rating,
    documents: documentCount(facts),
    coverage: facts.months.map(coverageOf),
    sources,
    findings,
    unreviewed: explained.length > 0 ? unreviewed.rating : null,
    areas: expositionAreas({ checks, findings }).map(({ findings: own, ...area }) => ({
      ...area,
      findingCount: own.length,
    })),
    checks,
    missing: missingInputs(allRuns, facts),
    months: facts.months.map(monthlyVatOf),
    replay: { determined: replayTable(replays.determined, asOf), contingent: replayTable(replays.contingent, asOf) },
    mainSuppliers: mainSuppliers(facts),
    inputs: inputsOf(facts),
    notices: noticesOf(facts, replays.determined),
  };
  const evidence = new Map(raised.map((finding) => [finding.id, finding.evidence]));
  return {
    assessment,
    evidenceOf: (findingId, offset = 0, limit = Number.POSITIVE_INFINITY) =>
      evidence.get(findingId)?.slice(offset, offset + limit) ?? [],
  };
}
