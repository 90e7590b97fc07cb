import type { Period } from '../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../lib/domain/pesos.ts';
import { yearAtHand } from '../../../../lib/domain/yearly-returns.ts';
import type { Flag } from '../../engine/finding.ts';
import { type Line, valueIn, withTotals } from '../../engine/form.ts';
import { missingData, NOT_APPLICABLE, type Result, type Verdict } from '../../engine/rule.ts';
import type { Facts } from '../../facts/facts.ts';
import type { FiledReturn } from '../../facts/filings.ts';
import { box22, f22, givenTotals, regimeOfBox } from '../../forms/f22/lines.ts';
import { type Year, yearOf, yearsOf } from './years.ts';

export type FiledYear = Year & { declared: FiledReturn };

export const TOLERANCE = 100;

export const filedYears = (facts: Facts): FiledYear[] =>
  yearsOf(facts).filter((year): year is FiledYear => year.declared !== null);

/** The years whose F22 was read. They clear nothing without the last one that has fallen due. */
export function yearsSeen(facts: Facts): { periods: Period[]; toCheck: string | null } {
  const periods = filedYears(facts).map(({ period }) => period);
  const last = yearOf(facts, yearAtHand(facts.asOf) - 1);
  const doubted = yearsOf(facts).findLast(
    ({ returns, declared, prescribed }) => returns.length > 0 && !declared && !prescribed,
  );
  if (doubted)
    return {
      periods,
      toCheck: `Su F22 por la renta de ${doubted.period} está en duda. ${doubted.returns.at(-1)?.doubt}`,
    };
  if (last.unfiled) return { periods, toCheck: `No registra F22 por la renta de ${last.period}.` };
  if (periods.some((period) => period >= last.period)) return { periods, toCheck: null };
  return {
    periods,
    toCheck:
      last.months.length > 0
        ? `Falta: F22 por la renta de ${last.period}.`
        : 'No tuvo actividades en el último año que ya se declaró.',
  };
}

export const eachYear = (facts: Facts, check: (year: Year) => Result): Verdict[] =>
  yearsOf(facts).map((year) => ({ ...check(year), periods: [year.period] }));

export const lacksF22 = ({ period }: Year): Result => missingData([{ input: 'f22', period }]);

/** Whether a year with no usable return should have one in hand by now. */
export const awaitsReturn = (year: Year, { asOf }: Facts): boolean =>
  year.returns.length > 0 || (!year.unfiled && asOf > year.deadline && year.months.length > 0);

/** A check of each F22 in hand. */
export const onFiled =
  (check: (year: FiledYear, facts: Facts) => Result) =>
  (facts: Facts): Verdict[] =>
    eachYear(facts, (year) => {
      if (year.declared) return check({ ...year, declared: year.declared }, facts);
      return awaitsReturn(year, facts) ? lacksF22(year) : NOT_APPLICABLE;
    });

export const isTransparent = ({ declared }: FiledYear): boolean =>
  regimeOfBox(declared.codes) === 'pro-pyme-transparent';

/** An F22's own tax has five months before its fine grows (Código Tributario art. 97 N°2). */
export const incomeDebt = (pesos: number): NonNullable<Flag['debts']> => [{ tax: 'income', pesos, fine: 'own' }];

/** Code 305 with one line corrected, less 305 as filed. A transparent firm pays none: its owners do. */
export function taxEffect(year: FiledYear, line: Line, correct: number): { pesos: number; sentence: string } {
  const { declared, form } = year;
  const worked = (codes: FiledReturn['codes']) => ({ codes: withTotals(form, codes, givenTotals(codes)) });
  const [before, after] = [worked(declared.codes), worked({ ...declared.codes, [line.code]: correct })];
  if (isTransparent(year))
    return {
      pesos: 0,
      sentence: `La empresa no paga el impuesto: la base que llevan sus dueños pasa de ${formatPesos(valueIn(before, box22.base))} a ${formatPesos(valueIn(after, box22.base))}.`,
    };
  const pesos = valueIn(after, f22.result) - valueIn(before, f22.result);
  return {
    pesos,
    sentence:
      pesos > 0
        ? `Al corregirlo, el resultado (código 305) sube ${formatPesos(pesos)}.`
        : 'Al corregirlo no cambia el impuesto de este año.',
  };
}
