import { periodOf } from '../../../../lib/domain/calendar-date.ts';
import { isYear, type Period, periodRange, periodYear, toPeriod } from '../../../../lib/domain/period.ts';
import { isCompanyRut } from '../../../../lib/domain/rut.ts';
import type { Regime } from '../../../../lib/domain/taxpayer-profile.ts';
import { type Form, valueIn } from '../../engine/form.ts';
import { prescriptionDate, type TaxPeriod } from '../../engine/period.ts';
import { derived } from '../../engine/tax-module.ts';
import { type Facts, monthAt } from '../../facts/facts.ts';
import { collectFilings, type FiledReturn, type Filings } from '../../facts/filings.ts';
import type { Month } from '../../facts/month.ts';
import { f22Deadline } from '../../forms/f22/deadlines.ts';
import { addUp, box12, box17, box22, type FormYear, f22, f22Of, regimeOfBox } from '../../forms/f22/lines.ts';
import { isActiveIn } from '../../forms/f29/due.ts';
import type { FilingPart, Sourced } from '../../records/parts.ts';

export interface YearMonth {
  period: Period;
  /** Absent where no record is of this month. */
  month: Month | undefined;
}

/** The facts of one year of income. */
export interface Year extends TaxPeriod, Filings, FormYear {
  /** Those in which it had activities, or may have had. */
  months: YearMonth[];
  declared: FiledReturn | null;
  /** A source saw no return after the deadline. */
  unfiled: boolean;
  form: Form;
}

export function yearOf(facts: Facts, year: number): Year {
  const { asOf, profile, rut } = facts;
  const period = String(year);
  const deadline = f22Deadline(year);
  const formYear = { year, parameters: { tables: facts.parameters.tables }, individual: !isCompanyRut(rut) };
  const form = f22Of(formYear);
  // A return with no date cannot have been filed while its year was running.
  const canCount = ({ returns }: FilingPart) => year < periodYear(asOf) || returns.every(({ filedOn }) => filedOn);
  const parts = facts.parts.filter((part) => part.kind === 'f22' && part.period === period && canCount(part));
  const filings = collectFilings(parts, asOf, (filed) => {
    const { codes, mismatch } = addUp(form, filed.codes);
    return { ...filed, codes, doubt: mismatch && `No cuadra con sus propios totales: ${mismatch}.` };
  });
  const last = filings.returns.at(-1);
  const unfiled = !last && asOf > deadline && (filings.absence?.date ?? '') > deadline;
  const prescribesOn = prescriptionDate(deadline, unfiled);
  return {
    ...formYear,
    ...filings,
    period,
    months: periodRange(toPeriod(year, 1), toPeriod(year, 12))
      .map((each) => ({ period: each, month: monthAt(facts, each) }))
      .filter(({ period: each, month }) => isActiveIn(each, profile) || month?.exemptFromFiling === false),
    declared: last && !last.doubt ? last : null,
    unfiled,
    form,
    deadline,
    prescribesOn,
    prescribed: prescribesOn < asOf,
  };
}

const yearOfPart = (part: Sourced): number[] =>
  part.kind === 'f22' && isYear(part.period) ? [Number(part.period)] : [];

/** Those of any record, oldest first. */
export const yearsOf = derived((facts: Facts): Year[] =>
  [...new Set([...facts.months.map(({ period }) => periodYear(period)), ...facts.parts.flatMap(yearOfPart)])]
    .filter((year) => year <= periodYear(periodOf(facts.asOf)))
    .sort()
    .map((year) => yearOf(facts, year)),
);

export const yearBefore = (facts: Facts, { year }: Year): Year =>
  yearsOf(facts).find((each) => each.year === year - 1) ?? yearOf(facts, year - 1);

/** As that year's own return shows it; else the profile's, or that of the last return before it. */
export function regimeIn(facts: Facts, year: Year): Regime | null {
  const shownBy = ({ declared }: Year) => declared && regimeOfBox(declared.codes);
  const earlier = yearsOf(facts).findLast((each) => each.year < year.year && shownBy(each));
  return shownBy(year) ?? facts.profile.regime ?? (earlier ? shownBy(earlier) : null);
}

/** What a year's return leaves as a loss. Null where it is not in hand, or does not show it. */
export function lossOf({ declared }: Year): number | null {
  if (!declared) return null;
  const bases = [box17.base, box22.base, box12.base, f22.base, f22.generalBase].map((line) => valueIn(declared, line));
  const regime = regimeOfBox(declared.codes);
  const isShown = bases.some((base) => base !== 0) || (regime !== null && regime !== 'general');
  return isShown ? -Math.min(0, ...bases) || 0 : null;
}

/** Null for a natural person whose profile does not say. */
export const isFirstCategory = ({ rut, profile: { category } }: Facts): boolean | null =>
  isCompanyRut(rut) || (category ? category === 'first' : null);

export const beganIn = ({ profile: { startOfActivities } }: Facts, { year }: Year): boolean =>
  !!startOfActivities && periodYear(startOfActivities) === year;
