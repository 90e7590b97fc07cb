import { formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { joined } from '../../../engine/evidence.ts';
import type { Flag } from '../../../engine/finding.ts';
import { valueIn, workedOut } from '../../../engine/form.ts';
import { CLEAR, flagged, lackIf, NOT_APPLICABLE, resultOf, type Verdict } from '../../../engine/rule.ts';
import { formatShare, paragraph } from '../../../engine/wording.ts';
import type { Facts } from '../../../facts/facts.ts';
import { codeEvidence } from '../../../facts/filings.ts';
import { LEAST_TOLERANCE } from '../../../facts/registered.ts';
import { formatMonths, type MonthWith, meets, monthly, type RecordsRule } from '../../../facts/scopes.ts';
import { f29 } from '../../../forms/f29/lines.ts';
import type { TaxReturn } from '../../../records/parts.ts';
import { above, percentOf, sum } from '../../../rounding.ts';

/** A loss suspends it whole (Ley de la Renta art. 90); the tick box does too, unless it comes with a cap. */
export const suspendsPpm = (filed: TaxReturn): boolean =>
  valueIn(filed, f29.ppmLoss) !== 0 || (valueIn(filed, f29.ppmSuspended) !== 0 && valueIn(filed, f29.ppmCredit) === 0);

const FEWEST_BASES = 6;
const MOST_BASES = 12;
/** A base on a cash basis lags the sales, but not by this much over half a year. */
const LEAST_BASE_PERCENT = 75;

const shortfalls = monthly(['declared'], ({ period, declared }) => {
  const base = valueIn(declared, f29.ppmBase);
  if (base === 0 || suspendsPpm(declared)) return NOT_APPLICABLE;
  const [rate, credit] = [valueIn(declared, f29.ppmRate), valueIn(declared, f29.ppmCredit)];
  const [due, paid] = [workedOut(declared, f29.ppm), valueIn(declared, f29.ppm)];
  const amount = above(due - paid, LEAST_TOLERANCE);
  if (amount === 0) return CLEAR;
  return flagged({
    period,
    amount,
    message:
      `En ${formatPeriod(period)}, el PPM es ${formatPesos(base)} × ${formatRate(rate)}` +
      `${credit > 0 ? ` − ${formatPesos(credit)} de crédito` : ''} = ${formatPesos(due)} y el F29 declara ` +
      `${formatPesos(paid)}: faltan ${formatPesos(amount)}.`,
    facts: [base, rate, paid, ...(credit ? [credit] : [])],
    evidence: codeEvidence(declared, f29.ppm, f29.ppmBase, f29.ppmRate, f29.ppmCredit),
    debts: [{ tax: 'ppm', pesos: amount }],
    amends: [[f29.ppm, amount]],
  });
});

const formatRate = (rate: number): string => `${String(rate).replace('.', ',')}%`;

/** A missing return also left out its PPM, whose base and rate only the taxpayer knows for sure. */
const unfiled = ({ months, profile }: Facts): Verdict[] =>
  months.flatMap(({ period, f29: state, sales }, index) => {
    if (state !== 'missing' || profile.paysNoPpm) return [];
    const last = months.slice(0, index).findLast(({ declared }) => declared && valueIn(declared, f29.ppmRate) > 0);
    if (!sales || !last?.declared) return [];
    const rate = valueIn(last.declared, f29.ppmRate);
    const amount = above(percentOf(sales.ownSales, rate), LEAST_TOLERANCE);
    if (amount === 0) return [];
    const finding: Flag = {
      period,
      class: 'contingent',
      amount,
      message:
        `Sin el F29 de ${formatPeriod(period)}, tampoco se declaró su PPM. A la tasa de ${formatPeriod(last.period)}, ` +
        `son ${formatPesos(sales.ownSales)} de ventas propias × ${formatRate(rate)} = ${formatPesos(amount)}.`,
      nextStep: 'Confirma la base y la tasa del PPM, e inclúyelo en el F29 que falta.',
      facts: [sales.ownSales, rate],
      evidence: codeEvidence(last.declared, f29.ppmRate),
      debts: [{ tax: 'ppm', pesos: amount }],
    };
    return { ...flagged(finding), periods: [period] };
  });

function lowBase({ months: all, profile }: Facts): Verdict[] {
  const baseOf = ({ declared }: MonthWith<'declared'>) => valueIn(declared, f29.ppmBase);
  const months = all
    .filter((month) => meets(month, ['sales', 'declared']))
    .filter((month) => baseOf(month) > 0)
    .slice(-MOST_BASES);
  const last = months.at(-1);
  if (profile.paysNoPpm || !last || months.length < FEWEST_BASES) return [];
  const [base, sold] = [sum(months, baseOf), sum(months, ({ sales }) => sales.ownSales)];
  if (base * 100 >= sold * LEAST_BASE_PERCENT) return [];
  const rate = valueIn(last.declared, f29.ppmRate);
  const amount = percentOf(sold - base, rate);
  // Without categories, a sale of fixed assets passes for one of the business.
  const lacks = months.flatMap((month) => lackIf(!month.books.sales.itemised, 'itemised-sales', month));
  const finding: Flag = {
    period: null,
    class: 'signal',
    subject: 'base',
    amount,
    message: paragraph(
      `La base del PPM de ${formatMonths(months)} suma ${formatPesos(base)}, el ${formatShare(base, sold)} de las ventas`,
      `propias (${formatPesos(sold)}). Al ${formatRate(rate)}, la diferencia sería ${formatPesos(amount)} de PPM.`,
      lacks.length > 0 && 'Las ventas en mano no distinguen el activo fijo, que no es parte de la base.',
    ),
    facts: [base, sold],
    evidence: joined(...months.map(({ declared }) => codeEvidence(declared, f29.ppmBase))),
  };
  return [{ ...resultOf([finding], lacks), periods: months.map(({ period }) => period) }];
}

export const ppmShortfall: RecordsRule = {
  id: 'ppm-shortfall',
  title: 'PPM declarado de menos',
  class: 'determined',
  area: 'ppm-y-retenciones',
  description:
    'El PPM (código 62) es menor que su base por su tasa, menos su crédito, por más de $100, y no está suspendido. ' +
    'Es contingente si falta el F29: sus ventas propias, a la última tasa declarada. ' +
    'Es solo una señal si lo bajo es la base: menos del 75% de las ventas propias en los últimos 6 a 12 meses.',
  forClient: 'El anticipo del impuesto a la renta (PPM) se declaró por menos de lo que resulta de sus ventas.',
  basis: 'Ley de la Renta arts. 14 D, 84, 88, 90 y 91',
  innocentCauses: [
    'Se imputaron PPM voluntarios pagados antes.',
    'En el régimen Pro Pyme la base son los ingresos percibidos, no los facturados.',
  ],
  nextStep: 'Confirma el régimen, la tasa y la base del PPM; si no hay suspensión, rectifica el F29.',
  check: (facts) => [...shortfalls(facts), ...unfiled(facts), ...lowBase(facts)],
};
