import type { SwornReturnDue, YearSummary } from '../../../../lib/contracts/year.ts';
import { periodOf } from '../../../../lib/domain/calendar-date.ts';
import { periodYear, toPeriod } from '../../../../lib/domain/period.ts';
import { isCashBasis, type Regime } from '../../../../lib/domain/taxpayer-profile.ts';
import type { SwornReturn } from '../../../../lib/domain/yearly-returns.ts';
import type { Typed } from '../../engine/draft.ts';
import { valueIn } from '../../engine/form.ts';
import type { Facts } from '../../facts/facts.ts';
import { swornDeadline } from '../../forms/f22/deadlines.ts';
import { box17, f22, withdrawalsIn } from '../../forms/f22/lines.ts';
import { PRO_PYME_LIMITS, proPymePpmRate } from '../../forms/f22/rates.ts';
import { noPaymentDeadline } from '../../forms/f29/due.ts';
import { f29 } from '../../forms/f29/lines.ts';
import { sum } from '../../rounding.ts';
import { girosOf, paymentsOf } from '../giros/facts.ts';
import { estimateOutcome, regimeToEstimate } from './estimate/estimate.ts';
import { observationsOf } from './rules/f22-observed.ts';
import { salesAgainstLimits } from './rules/pro-pyme-limit.ts';
import { sheetOf } from './sheet/sheet.ts';
import { regimeIn, type Year, yearOf } from './years.ts';

const NEAR = 0.9;

/** Both sworn returns lose the loan's columns in tax year 2027. */
const LAST_YEAR_WITH_LOAN = 2025;

/** The sworn returns that its regime and its records call for, and the totals that they should show. */
function swornReturns(facts: Facts, year: Year, regime: Regime | null, typed: Typed): SwornReturnDue[] {
  const columns = sheetOf(facts, year.year).sections.flatMap((section) => section.columns);
  const column = (key: string) => columns.find((each) => each.key === key);
  const totals = (...wanted: [key: string, title: string][]) =>
    wanted.flatMap(([key, title]) => {
      const found = column(key);
      return found ? { title, pesos: found.complete ? found.total : null } : [];
    });
  const shows = (...keys: string[]) => keys.some((key) => column(key)?.values.some(Boolean));
  const due = (form: SwornReturn, certain: boolean, note: string, own: SwornReturnDue['totals'] = []) => ({
    form,
    certain,
    dueOn: swornDeadline(form, year.year, year.individual),
    note,
    totals: own,
  });
  const paysWages = [1411, 1616].some((code) => typed[code]?.value || year.declared?.codes[code]);
  const hasBooks = column('wagesWithheld')?.total != null;
  const loan = (key: string): [string, string][] =>
    year.year <= LAST_YEAR_WITH_LOAN ? [[key, 'Préstamo solidario']] : [];
  const withdrawals = year.declared ? withdrawalsIn(year.declared.codes) : typed[box17.withdrawals.code]?.value;
  return [
    (paysWages || hasBooks || shows('wagesDeclared')) &&
      due(
        '1887',
        true,
        'El detalle por trabajador sale del sistema de remuneraciones.',
        totals(
          ['wagesDeclared', 'Impuesto único declarado, sin reajustar'],
          ['wagesIndexed', 'Impuesto único declarado, reajustado'],
          ['wagesWithheldIndexed', 'Impuesto único según los libros, reajustado'],
          ...loan('wagesLoan'),
        ),
      ),
    shows('feesGross', 'feesDeclared', 'directors') &&
      due(
        '1879',
        shows('directors'),
        'Suele bastar el registro que el SII forma con las boletas al 14 de febrero.',
        totals(
          ['feesGross', 'Honorarios brutos, sin reajustar'],
          ['feesWithheldIndexed', 'Retención según las boletas, reajustada'],
          ['feesIndexed', 'Retención declarada, reajustada'],
          ['directorsIndexed', 'Retención a directores, reajustada'],
          ...loan('feesLoan'),
        ),
      ),
    regime === 'pro-pyme-transparent' && due('1947', true, 'Informa la base y los PPM que lleva cada dueño.'),
    (regime === 'pro-pyme' || regime === 'general') &&
      due(
        '1948',
        !!withdrawals,
        'Con retiros o dividendos va antes que el F22. Si tiene socios que son empresas, vence antes.',
      ),
  ].flatMap((each) => each || []);
}

function limitOf(facts: Facts, year: Year): NonNullable<YearSummary['limit']> {
  const { years, own, uf, average } = salesAgainstLimits(facts, year);
  // Months that are not in hand are taken to be like those that are.
  const inHand = ({ year: each, lacking }: (typeof years)[number]) => each.months.length - lacking.length;
  const seen = years.filter(inHand);
  const whole = (each: (typeof years)[number]) => (each.uf * each.year.months.length) / inHand(each);
  const likely = own && inHand(own) ? whole(own) : null;
  const likelyAverage = ((sum(seen, whole) / Math.max(1, seen.length)) * years.length) / 3;
  const past = uf > PRO_PYME_LIMITS.anyYear || average > PRO_PYME_LIMITS.average;
  const near = (likely ?? 0) > NEAR * PRO_PYME_LIMITS.anyYear || likelyAverage > NEAR * PRO_PYME_LIMITS.average;
  const state = past ? 'past' : near ? 'near' : likely === null ? 'unknown' : 'within';
  return {
    state,
    projected: years.some(({ lacking }) => lacking.length > 0),
    uf: Math.max(0, Math.round(likely ?? 0)),
    averageUf: Math.max(0, Math.round(likelyAverage)),
  };
}

function ppmRateOf(year: Year, regime: Regime | null, limit: YearSummary['limit']): YearSummary['ppmRate'] {
  const last = year.months
    .map(({ month }) => month?.declared && valueIn(month.declared, f29.ppmRate))
    .findLast(Boolean);
  const known = limit && limit.state !== 'unknown' && limit.state !== 'past';
  const next = known && proPymePpmRate(regime, toPeriod(year.year + 1, 1), limit.uf);
  return last && next ? { last, next } : null;
}

function monthsAmiss(facts: Facts, { months }: Year): YearSummary['f29'] {
  const ended = months.filter(({ period }) => period < periodOf(facts.asOf));
  const unpaid = new Set([
    ...paymentsOf(facts).flatMap(({ period, state }) => (state === 'unconfirmed' ? period : [])),
    ...(girosOf(facts)?.list ?? []).flatMap(({ period, form, overdue }) =>
      overdue && (form ?? 29) === 29 ? period : [],
    ),
  ]);
  const periodsWhere = (test: (each: (typeof months)[number]) => unknown) =>
    ended.filter(test).map(({ period }) => period);
  return {
    missing: periodsWhere(({ month }) => month?.f29 === 'missing'),
    unpaid: periodsWhere(({ period }) => unpaid.has(period)),
    unknown: periodsWhere(({ period, month }) =>
      month ? month.f29 === 'unknown' && !month.notYetDue : facts.asOf > noPaymentDeadline(period),
    ),
  };
}

/** Pure: where a client stands in a year's Renta. */
export function summarizeYear(facts: Facts, number: number, typed: Typed): YearSummary {
  const year = yearOf(facts, number);
  const regime = regimeToEstimate(facts, year);
  const { declared, returns } = year;
  const last = returns.at(-1);
  const limit = isCashBasis(regime) ? limitOf(facts, year) : null;
  return {
    regime,
    dueOn: year.deadline,
    f22: last ? 'filed' : year.unfiled ? 'missing' : 'unknown',
    unfiledOn: last ? null : (year.absence?.date ?? null),
    filed: last
      ? {
          filedOn: last.filedOn,
          toPay: declared && valueIn(declared, f22.toPay),
          refund: declared && valueIn(declared, f22.refund),
          observed: !!observationsOf(year, facts)?.observations.length,
        }
      : null,
    billed: sum(girosOf(facts)?.list ?? [], ({ form, period, overdue, balance }) =>
      form === 22 && overdue && periodYear(period) === number + 1 ? balance : 0,
    ),
    estimate: estimateOutcome(facts, year, typed),
    sworn: swornReturns(facts, year, regimeIn(facts, year) ?? regime, typed),
    ppmRate: ppmRateOf(year, regime, limit),
    limit,
    f29: monthsAmiss(facts, year),
  };
}
