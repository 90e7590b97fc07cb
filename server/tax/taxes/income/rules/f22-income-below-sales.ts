import { formatPeriod, toPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import type { Regime } from '../../../../../lib/domain/taxpayer-profile.ts';
import { joined, lineEvidence, listed } from '../../../engine/evidence.ts';
import { type Line, valueIn } from '../../../engine/form.ts';
import { flagged, type Result, resultOf } from '../../../engine/rule.ts';
import { subtraction } from '../../../engine/wording.ts';
import type { RecordsRule } from '../../../facts/scopes.ts';
import { box12, box17, box22, regimeOfBox } from '../../../forms/f22/lines.ts';
import { taxRate } from '../../../forms/f22/rates.ts';
import { above, percentOf, sum } from '../../../rounding.ts';
import { type FiledYear, lacksF22, onFiled, TOLERANCE } from '../filed.ts';
import { ownSalesOf } from '../totals.ts';
import type { YearMonth } from '../years.ts';

const INCOME_LINES: Partial<Record<Regime, [Line, ...Line[]]>> = {
  'pro-pyme': [box17.sales, box17.relatedIncome, box17.otherIncome],
  'pro-pyme-transparent': [box22.sales, box22.relatedIncome, box22.otherIncome],
  general: [box12.sales],
};

/** The lines in which a return may state the year's sales. Null where it does not show its box. */
export function incomeStated({ declared }: FiledYear) {
  const regime = regimeOfBox(declared.codes);
  const lines = regime && INCOME_LINES[regime];
  if (!regime || !lines || (regime === 'general' && !(box12.sales.code in declared.codes))) return null;
  return { regime, lines, pesos: sum(lines, (line) => valueIn(declared, line)) };
}

export const salesLacks = (lacking: readonly YearMonth[]) =>
  lacking.map(({ period, month }) => ({
    input: month?.sales ? ('sales-summary' as const) : ('sales' as const),
    period,
  }));

export const salesEvidence = (months: readonly YearMonth[]) =>
  listed(
    months.flatMap(({ period, month }) =>
      month?.sales
        ? {
            kind: 'note',
            file: month.books.sales.sheets[0]?.origin.name ?? '',
            line: null,
            period,
            text: `Ventas propias de ${formatPeriod(period)}`,
            amount: month.sales.ownSales,
          }
        : [],
    ),
  );

function check(year: FiledYear): Result {
  const stated = incomeStated(year);
  if (!stated) return lacksF22(year);
  // November's and December's sales may well be uncollected.
  const october = toPeriod(year.year, 10);
  const { pesos, lacking } = ownSalesOf(year, october);
  const gap = above(pesos - stated.pesos, TOLERANCE);
  if (gap === 0) return resultOf([], salesLacks(lacking));
  const tax = percentOf(gap, taxRate(stated.regime, year.year));
  const effect =
    stated.regime === 'pro-pyme-transparent'
      ? 'Esa diferencia se sumaría a la base que llevan sus dueños.'
      : `Si debió declararse, son ${formatPesos(tax)} de impuesto.`;
  return flagged({
    period: year.period,
    amount: tax,
    message: `Las ventas de enero a octubre de ${year.period} superan los ingresos que el F22 declara por todo el año: ${subtraction(pesos, stated.pesos)}. ${effect}`,
    facts: [pesos, stated.pesos],
    evidence: joined(
      lineEvidence(year.declared, stated.lines),
      salesEvidence(year.months.filter(({ period }) => period <= october)),
    ),
  });
}

export const f22IncomeBelowSales: RecordsRule = {
  id: 'f22-income-below-sales',
  title: 'Ingresos del F22 bajo las ventas',
  class: 'signal',
  area: 'renta',
  description:
    'Los ingresos del año en el F22 son menores que las ventas propias de enero a octubre. El monto es la diferencia por la tasa del impuesto.',
  forClient: 'La declaración de renta informa menos ingresos que las ventas de los primeros diez meses.',
  basis: 'Ley de la Renta arts. 14 D y 29',
  innocentCauses: [
    'Facturas que no se han cobrado.',
    'Ventas por cuenta de terceros.',
    'Anticipos ya declarados el año anterior.',
  ],
  nextStep: 'Pide el detalle de las facturas por cobrar al 31 de diciembre, y compáralo con la diferencia.',
  check: onFiled(check),
};
