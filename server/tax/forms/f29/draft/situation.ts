import type { MissingRecord } from '../../../../../lib/contracts/draft.ts';
import type { Period } from '../../../../../lib/domain/period.ts';
import type { BlankForm, Figures, FilledForm, Remark, Typed } from '../../../engine/draft.ts';
import type { Examination } from '../../../engine/examine.ts';
import type { Raised } from '../../../engine/finding.ts';
import type { Line } from '../../../engine/form.ts';
import { type Codes, type Terms, valueIn } from '../../../engine/form.ts';
import type { TaxModule } from '../../../engine/tax-module.ts';
import { type Facts, formContextOf, monthAt } from '../../../facts/facts.ts';
import type { FiledReturn } from '../../../facts/filings.ts';
import { type Month, monthFacts } from '../../../facts/month.ts';
import type { CorrectedForm } from '../corrections/corrected-form.ts';
import { F29, f29, LINES } from '../lines.ts';
import type { FormContext, Source } from '../measures.ts';

const RETURNS_RECALLED = 3;

/** The SII works these out when a return is late. */
const SURCHARGE_LINES: Line[] = [f29.indexation, f29.interestAndFines, f29.waivedShare, f29.waived, f29.toPayLate];

const FORMULAS = new Map<Line, string>([
  [f29.ppm, 'La base (563) por la tasa (115), menos el crédito (68). Es 0 si se declara una pérdida (30).'],
  [f29.postponed, 'Todo el IVA del mes, si se marca la casilla 756.'],
  [f29.trainingCredit, 'El crédito por capacitación (721 y 722), hasta el monto del PPM.'],
  [f29.advanceUsed, 'El anticipo (543), hasta el IVA determinado (89).'],
]);

/** A month's form, as filed on time. */
export const blankF29 = (period: Period): BlankForm<Source> => ({
  ...F29,
  lines: LINES.filter((line) => !SURCHARGE_LINES.includes(line) && period >= (line.since ?? '')),
  result: f29.toPay,
  formulas: FORMULAS,
  signed: [f29.offRoadDieselVariable, f29.hauliersDieselVariable],
});

/** Lines that the draft proves as one, since a peso moved between them is no tax. */
export interface Group {
  lines: Terms;
  /** Null where a month says nothing of the group. */
  toleranceIn(month: Month): number | null;
}

/** What one tax puts into a month's F29, beyond the lines that the table reads from the registers. */
export interface TaxDraft {
  /** The rules whose invoices give no credit. */
  leavesOut?: readonly string[];
  groups?: readonly Group[];
  fill?(figures: Figures, situation: Situation): void;
  remarks?(situation: Situation, form: FilledForm): Remark[];
  /** The files that would settle its unknown lines. */
  missing?(situation: Situation, form: FilledForm): MissingRecord[];
  /** The pesos of a month's determined tax that the SII has already billed. */
  billed?(period: Period, facts: Facts, examination: Examination): number;
  /** Whether a yearly return already collects the PPM that a month left unpaid. */
  collectsPpm?(period: Period, facts: Facts, examination: Examination): boolean;
  /** Changes its lines of a filed return, and the totals of those. */
  correct?(form: CorrectedForm): void;
}

/** The form knows no tax: it is given them. */
export interface Taxes {
  modules: readonly TaxModule<Facts>[];
  drafts: readonly TaxDraft[];
}

/** All that a month's draft is made from. */
export interface Situation {
  taxes: Taxes;
  facts: Facts;
  examination: Examination;
  month: Month;
  context: FormContext;
  typed: Typed;
  /** The codes of the month before, where only its draft and a tick say what was filed. */
  ticked?: Codes | undefined;
  /** The return in force of each earlier month that has one, newest first. */
  earlier: FiledReturn[];
  /** The last three of them, which show what this taxpayer usually declares. */
  recent: FiledReturn[];
  /** The month's findings on invoices that give no credit. */
  leftOut: Raised[];
}

/** A second-category person keeps no registers, unless it has shown IVA. */
export const paysNoVat = ({ facts, month }: Situation): boolean =>
  facts.profile.category === 'second' &&
  !facts.months.some(
    ({ period, books, declared }) =>
      period <= month.period &&
      (books.sales.count > 0 ||
        (declared && valueIn(declared, f29.totalDebits) + valueIn(declared, f29.totalCredits) !== 0)),
  );

export function situationOf(
  taxes: Taxes,
  facts: Facts,
  examination: Examination,
  period: Period,
  typed: Typed,
): Situation {
  const month = monthAt(facts, period) ?? {
    ...monthFacts(period, [], facts, facts.asOf, facts.parameters),
    exemptShare: null,
  };
  const earlier = facts.months.flatMap((each) => (each.period < period ? each.returns.slice(-1) : [])).reverse();
  const givesNoCredit = ({ rule }: Raised) => taxes.drafts.some(({ leavesOut }) => leavesOut?.includes(rule));
  return {
    taxes,
    facts,
    examination,
    month,
    context: formContextOf(month, facts),
    typed,
    earlier,
    recent: earlier.slice(0, RETURNS_RECALLED),
    leftOut: [...examination.raised, ...examination.setAside].filter(
      (finding) => finding.period === period && !finding.explained && givesNoCredit(finding),
    ),
  };
}
