import type { BlindSpot } from '../../../../lib/contracts/assessment.ts';
import { type Period, periodYear } from '../../../../lib/domain/period.ts';
import { type Owed, surchargesOnly } from '../../engine/debts.ts';
import type { Findings } from '../../engine/finding.ts';
import { type Line, valueIn, workedOut } from '../../engine/form.ts';
import type { TaxModule } from '../../engine/tax-module.ts';
import { checked } from '../../engine/unchecked.ts';
import type { Facts } from '../../facts/facts.ts';
import { box12, box17, box22, F22, f22, regimeOfBox } from '../../forms/f22/lines.ts';
import { balanceIndexation } from '../../forms/f22/rates.ts';
import { above, scale, sum } from '../../rounding.ts';
import { type FiledYear, filedYears, TOLERANCE } from './filed.ts';
import { f22IncentiveOverclaimed } from './rules/f22-incentive-overclaimed.ts';
import { f22IncomeBelowSales, incomeStated } from './rules/f22-income-below-sales.ts';
import { f22LossOverstated } from './rules/f22-loss-overstated.ts';
import { f22Missing } from './rules/f22-missing.ts';
import { f22Observed } from './rules/f22-observed.ts';
import { f22PpmOverclaimed, ppmClaimOf } from './rules/f22-ppm-overclaimed.ts';
import { proPymeLimit } from './rules/pro-pyme-limit.ts';
import { incomeIn, ownSalesOf } from './totals.ts';
import { lossOf, type Year, yearBefore, yearsOf } from './years.ts';

/** A return whose totals miss their terms is in doubt, and never comes here. */
const TOTALS = F22.lines.filter(({ terms }) => terms);

const backing = (year: FiledYear, facts: Facts): [Line, number][] => {
  const { paid, lacks } = ppmClaimOf(year, facts);
  return [
    ...checked(...TOTALS),
    ...(lacks.length === 0 ? checked(f22.ppm) : [[f22.ppm, paid] as [Line, number]]),
    ...(lossOf(yearBefore(facts, year)) === null ? [] : checked(box17.earlierLoss, box22.earlierLoss)),
  ];
};

/** Without a Pro Pyme box, no total leads from the income to the base, and what lies between has no line. */
function unlisted({ declared }: FiledYear, income: number): [Line | undefined, number] {
  const regime = regimeOfBox(declared.codes);
  const base = regime === 'general' ? f22.generalBase : regime ? undefined : f22.base;
  const listed = [box12.costs, box12.wages, box12.incentive, f22.generalBase, f22.base];
  return [base, income - sum(listed, (line) => valueIn(declared, line))];
}

/** Income that the records show and the return leaves out may well be uncollected, but nothing shows that. */
function saved(year: FiledYear, facts: Facts): [Line, number][] {
  const { declared, months, form } = year;
  const { onlyTotal, claimed, paid, payments, lacks } = ppmClaimOf(year, facts);
  const stated = incomeStated(year);
  const sold = sum(months, ({ month }) => sum(month?.sales?.batches ?? [], incomeIn));
  const indexation = stated?.regime === 'general' ? 0 : paid - sum(payments, ({ pesos }) => pesos);
  const indexed = workedOut(declared, form.lineOf(f22.indexation.code) ?? f22.indexation);
  const amounts: [Line | undefined, number][] = [
    [stated?.lines[0], sold + indexation - (stated?.pesos ?? 0)],
    unlisted(year, stated?.pesos ?? sold),
    [f22.allPpm, onlyTotal && lacks.length > 0 ? claimed - paid : 0],
    [f22.indexation, indexed - valueIn(declared, f22.indexation)],
  ];
  return amounts.flatMap(([line, pesos]) => (line ? [[line, above(pesos, TOLERANCE)]] : []));
}

function blindSpots(facts: Facts): BlindSpot[] {
  return filedYears(facts)
    .filter(({ prescribed }) => !prescribed)
    .flatMap((year) => {
      const stated = incomeStated(year);
      const text =
        !stated || stated.regime === 'general'
          ? `la base imponible del F22 por la renta de ${year.period}`
          : ownSalesOf(year).lacking.length > 0 && `los ingresos del F22 por la renta de ${year.period}`;
      return text ? { topic: 'income', text } : [];
    });
}

/**
 * Whether the F22 of a month's year collects the PPM that the month left unpaid: it does not credit it, or else it is
 * charged for doing so. Only that PPM's surcharges then stay owed (Circular 102 of 1975).
 */
export function collectsPpm(period: Period, facts: Facts, { raised }: Findings): boolean {
  const year = filedYears(facts).find((each) => each.year === periodYear(period));
  if (!year) return false;
  const excess = raised.find((finding) => finding.rule === f22PpmOverclaimed.id && finding.period === year.period);
  if (excess) return !!excess.explained || (excess.class === 'determined' && excess.debts.length > 0);
  const { claimed, paid, lacks } = ppmClaimOf(year, facts);
  return lacks.length === 0 || claimed <= paid + TOLERANCE;
}

const settle = (owed: Owed[], facts: Facts, findings: Findings): Owed[] =>
  owed.map((debt) =>
    debt.tax === 'ppm' && !debt.instead && !debt.penalty && collectsPpm(debt.period, facts, findings)
      ? surchargesOnly(debt, debt.pesos)
      : debt,
  );

/** A corrected F22 that comes to pay more also pays code 39 on that. */
const alsoPaid = (owed: readonly Owed[], facts: Facts): Owed[] =>
  filedYears(facts).flatMap(({ period, year, declared }) => {
    const own = owed.filter((debt) => debt.tax === 'income' && debt.period === period);
    const result = valueIn(declared, f22.result);
    const more = Math.max(0, result + sum(own, ({ pesos }) => pesos)) - Math.max(0, result);
    const tables = { tables: facts.parameters.tables };
    return own.slice(0, 1).map((debt) => ({ ...debt, pesos: scale(more, balanceIndexation(year, tables), 1000) }));
  });

/** The tax on a year's income. */
export const income: TaxModule<Facts, Year> = {
  form: F22,
  periods: yearsOf,
  obligation: 'income',
  rules: [
    f22Missing,
    f22PpmOverclaimed,
    f22IncentiveOverclaimed,
    f22LossOverstated,
    f22IncomeBelowSales,
    proPymeLimit,
    f22Observed,
  ],
  backing,
  saved,
  blindSpots,
  settle,
  alsoPaid,
};
