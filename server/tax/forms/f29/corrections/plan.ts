import type { Debt } from '../../../../../lib/contracts/assessment.ts';
import type { CorrectionPlan, EarlierStep, FiledStep, Waiver } from '../../../../../lib/contracts/correction-plan.ts';
import type { Corrections, PlannedReturn } from '../../../../../lib/contracts/corrections.ts';
import type { CalendarDate } from '../../../../../lib/domain/calendar-date.ts';
import type { FindingClass } from '../../../../../lib/domain/finding-labels.ts';
import { isOpen } from '../../../../../lib/domain/open-finding.ts';
import { dated, type Owed, priceDebts, surchargesOnly } from '../../../engine/debts.ts';
import { type Examination, type Explanations, examine, owedUnder } from '../../../engine/examine.ts';
import type { Raised } from '../../../engine/finding.ts';
import { type Facts, gatherFacts, monthAt } from '../../../facts/facts.ts';
import { isReconciled } from '../../../facts/month.ts';
import type { Parameters } from '../../../parameters/parameters.ts';
import type { TaxpayerRecords } from '../../../records/taxpayer-records.ts';
import type { Taxes } from '../draft/situation.ts';
import { boxesOf } from '../lines.ts';
import { costOf } from './cost.ts';
import { plannedReturns, type TypedByPeriod } from './planned-returns.ts';

export interface PlanOptions {
  explanations?: Explanations;
  /** Ids of the contingent findings to correct as well. */
  picked?: readonly string[];
  paidOn?: CalendarDate;
  waiver?: Waiver;
  /** What earlier plans asked for. */
  earlier?: readonly EarlierStep[];
  /** What was typed into the drafts of missing months. */
  typed?: TypedByPeriod;
}

const stepOf = ({ id, title, period, amount }: Raised) => ({ findingId: id, title, period, amount });

const isDetermined = (item: { class: FindingClass }): boolean => item.class === 'determined';

/** What it takes to leave nothing determined, with each month's debts as they stand in `debts`. */
export const correctionsOf = (
  taxes: Taxes,
  facts: Facts,
  examination: Examination,
  debts: readonly Debt[] = examination.debts,
  paidOn = facts.asOf,
  typed?: TypedByPeriod,
): Corrections => ({
  returns: plannedReturns(taxes, facts, examination, debts.filter(isDetermined), paidOn, typed),
  otherSteps: examination.raised.flatMap((finding) =>
    finding.otherStep && isDetermined(finding) && isOpen(finding)
      ? { ...stepOf(finding), text: finding.otherStep }
      : [],
  ),
});

/** As if some contingent findings had gone against the taxpayer. */
function conceding(picked: readonly Raised[], examination: Examination): Examination {
  const raised = examination.raised.map(
    (finding): Raised => (picked.includes(finding) ? { ...finding, class: 'determined' } : finding),
  );
  return { ...examination, raised };
}

/**
 * The steps of earlier plans that a new return has settled. One that left the plan for another reason, such as an
 * explanation or a deleted register, is not done: it is only no longer asked for.
 */
const filedSteps = (earlier: readonly EarlierStep[], pending: readonly PlannedReturn[], facts: Facts): FiledStep[] =>
  earlier.flatMap(({ period, kind, changes }) => {
    const month = monthAt(facts, period);
    if (!month?.declared || pending.some((step) => step.period === period)) return [];
    const { codes, filedOn } = month.declared;
    const isNew = kind === 'original' || changes.some(({ code, declared }) => (codes[code] ?? 0) !== declared);
    const isAsPlanned = changes.every(({ code, correct }) => (codes[code] ?? 0) === correct);
    return isNew && (isAsPlanned || isReconciled(month)) ? { period, kind, filedOn } : [];
  });

/** The correction plan on `asOf`, priced on a payment date. Pure. */
export function planF29Corrections(
  taxes: Taxes,
  records: TaxpayerRecords,
  asOf: CalendarDate,
  parameters: Parameters,
  {
    explanations = new Map(),
    picked = [],
    paidOn = asOf,
    waiver = { interest: 0, fines: 0 },
    earlier = [],
    typed,
  }: PlanOptions = {},
): CorrectionPlan {
  const facts = gatherFacts(records, asOf, parameters);
  const examined = examine(taxes.modules, facts, explanations);
  const optional = examined.raised.filter((finding) => finding.class === 'contingent' && isOpen(finding));
  const examination = conceding(
    optional.filter(({ id }) => picked.includes(id)),
    examined,
  );
  const owed = owedUnder(taxes.modules, facts, examination).filter(isDetermined);
  const debts = priceDebts(owed, facts, paidOn);
  const corrections = correctionsOf(taxes, facts, examination, debts, paidOn, typed);
  const added = corrections.returns.flatMap(({ period, addedTax, addedCollected = 0 }): Owed[] => {
    const month = monthAt(facts, period);
    if (!month) return [];
    const debt: Owed = { ...dated({ tax: 'ppm', pesos: addedTax + addedCollected }, month), class: 'determined' };
    return [addedCollected > 0 ? surchargesOnly(debt, addedCollected) : debt];
  });
  const alsoPaid = taxes.modules.flatMap((tax) => tax.alsoPaid?.(owed, facts) ?? []);
  return {
    ...corrections,
    asOf,
    paidOn,
    waiver,
    monthsCompared: facts.months.filter(isReconciled).length,
    filed: filedSteps(earlier, corrections.returns, facts),
    boxes: boxesOf([...new Set(corrections.returns.flatMap(({ codes }) => Object.keys(codes)))]),
    optional: optional.map((finding) => ({ ...stepOf(finding), picked: picked.includes(finding.id) })),
    debts: debts.map(({ audit: _audit, ...debt }) => debt),
    alsoPaid: priceDebts(alsoPaid, facts, paidOn).map(({ audit: _audit, ...debt }) => debt),
    cost: costOf([...owed, ...added, ...alsoPaid], facts, paidOn, waiver),
  };
}
