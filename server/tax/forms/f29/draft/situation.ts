import type { Period } from '../../../../../lib/domain/period.ts';
import type { Examination } from '../../../engine/examine.ts';
import type { Raised } from '../../../engine/finding.ts';
import { type Facts, formContextOf, monthAt } from '../../../facts/facts.ts';
import type { FiledReturn } from '../../../facts/filings.ts';
import { type Month, monthFacts } from '../../../facts/month.ts';
import { duplicateDocument } from '../../../taxes/iva/rules/duplicate-document.ts';
import { staleCredit } from '../../../taxes/iva/rules/stale-credit.ts';
import type { FormContext } from '../measures.ts';
import type { Typed } from './form.ts';

const RETURNS_RECALLED = 3;

/** All that a month's draft is made from. */
export interface Situation {
  facts: Facts;
  examination: Examination;
  month: Month;
  context: FormContext;
  typed: Typed;
  /** The return in force of each earlier month that has one, newest first. */
  earlier: FiledReturn[];
  /** The last three of them, which show what this taxpayer usually declares. */
  recent: FiledReturn[];
  /** The month's findings on invoices that give no credit. */
  leftOut: Raised[];
}

export function situationOf(facts: Facts, examination: Examination, period: Period, typed: Typed): Situation {
  const month = monthAt(facts, period) ?? {
    ...monthFacts(period, [], facts, facts.asOf, facts.parameters),
    exemptShare: null,
  };
  const earlier = facts.months.flatMap((each) => (each.period < period ? each.returns.slice(-1) : [])).reverse();
  const givesNoCredit = ({ rule }: Raised) => rule === duplicateDocument.id || rule === staleCredit.id;
  return {
    facts,
    examination,
    month,
    context: formContextOf(month, facts),
    typed,
    earlier,
    recent: earlier.slice(0, RETURNS_RECALLED),
    leftOut: examination.raised.filter(
      (finding) => finding.period === period && !finding.explained && givesNoCredit(finding),
    ),
  };
}
