import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../lib/domain/period.ts';
import { type EvidenceList, lineEvidence } from '../engine/evidence.ts';
import { type Line, type Terms, valueIn } from '../engine/form.ts';
import { sums, termsOf } from '../forms/f29/lines.ts';
import { impliedTotals, mismatchInSides } from '../forms/f29/own-totals.ts';
import type { FilingPart, Origin, Sourced, TaxReturn } from '../records/parts.ts';

export type FiledReturn = TaxReturn & { period: Period; origin: Origin };

export interface Filings {
  /** In the order in which they were filed. */
  returns: FiledReturn[];
  /** The latest source to say that none was filed. */
  absence: (Sourced<FilingPart> & { date: CalendarDate }) | null;
}

/** The lines of d. Where boletas cannot be seen, theirs are left out. */
export const debitLines = (receiptsSeen: boolean): Terms => (receiptsSeen ? sums.debit : sums.documentDebit);

/** d. */
export const declaredDebit = (filed: TaxReturn, receiptsSeen: boolean): number =>
  valueIn(filed, debitLines(receiptsSeen));

/** c. */
export const declaredCredit = (filed: TaxReturn): number => valueIn(filed, sums.credit);

export const declaresReceipts = (filed: TaxReturn): boolean => valueIn(filed, sums.receiptsDebit) !== 0;

export const isCorrection = ({ isCorrection, originalFiledOn, filedOn }: TaxReturn): boolean =>
  isCorrection ?? (originalFiledOn !== null && originalFiledOn !== filedOn);

/** As a correction states it, or else the original's own. */
export const originalFilingDate = (returns: readonly TaxReturn[]): CalendarDate | null =>
  returns.find((filed) => filed.originalFiledOn)?.originalFiledOn ??
  returns.find((filed) => !isCorrection(filed))?.filedOn ??
  null;

/** By date where all have one; then corrections after originals, and by folio. What is still tied keeps its arrival. */
function inFilingOrder(returns: FiledReturn[]): FiledReturn[] {
  const allDated = returns.every(({ filedOn }) => filedOn);
  const allNumbered = returns.every(({ folio }) => Number(folio) > 0);
  return returns.sort(
    (a, b) =>
      (allDated ? String(a.filedOn).localeCompare(String(b.filedOn)) : 0) ||
      Number(isCorrection(a)) - Number(isCorrection(b)) ||
      (allNumbered ? Number(a.folio) - Number(b.folio) : 0),
  );
}

/** Whatever its source, a return whose terms miss its totals is in doubt. */
function withOwnTotals(filed: TaxReturn): TaxReturn {
  const codes = { ...filed.codes, ...impliedTotals(filed.codes) };
  const mismatch = mismatchInSides(codes);
  return { ...filed, codes, doubt: mismatch && `No cuadra con sus propios totales: ${mismatch}.` };
}

/** `parts` are those of one period, in order of arrival. A return filed after `asOf` does not count. */
export function collectFilings(parts: readonly Sourced[], asOf: CalendarDate, checked = withOwnTotals): Filings {
  const returns = new Map<string, FiledReturn>();
  let absence: Filings['absence'] = null;
  for (const part of parts) {
    if (!('returns' in part)) continue;
    const date = part.origin.obtainedOn ?? asOf;
    if (part.returns.length === 0 && (absence === null || date >= absence.date)) absence = { ...part, date };
    for (const filed of part.returns) {
      if (filed.filedOn && filed.filedOn > asOf) continue;
      const identity = `${filed.folio} ${filed.filedOn}`;
      returns.delete(identity);
      returns.set(identity, { ...(filed.doubt ? filed : checked(filed)), period: part.period, origin: part.origin });
    }
  }
  return { returns: inFilingOrder([...returns.values()]), absence };
}

export const codeEvidence = (filed: FiledReturn, ...cited: (Line | Terms)[]): EvidenceList =>
  lineEvidence(
    filed,
    cited.flatMap((each) => ('code' in each ? each : termsOf(each).map(({ line }) => line))),
  );
