import { formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { joined } from '../../../engine/evidence.ts';
import type { Flag } from '../../../engine/finding.ts';
import { valueIn, workedOut } from '../../../engine/form.ts';
import { CLEAR, flagged, lackIf, missingData, NOT_APPLICABLE, resultOf, type Verdict } from '../../../engine/rule.ts';
import { formatShare, paragraph } from '../../../engine/wording.ts';
import type { Facts } from '../../../facts/facts.ts';
import { codeEvidence } from '../../../facts/filings.ts';
import type { Month } from '../../../facts/month.ts';
import { LEAST_TOLERANCE } from '../../../facts/registered.ts';
import { formatMonths, type MonthWith, meets, monthly, type RecordsRule } from '../../../facts/scopes.ts';
import { f29 } from '../../../forms/f29/lines.ts';
import { above, percentOf, sum } from '../../../rounding.ts';
import { ownFeeEvidence, withheldOf } from '../../withholding/facts.ts';
import { checkWithholding, OWN_FEES } from '../../withholding/settlement.ts';
import { formatRate, odditiesOf, suspendsPpm } from '../habits.ts';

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

/** A missing return also left out its PPM, whose base and rate only the taxpayer knows for sure. */
const unfiled = ({ months, profile }: Facts): Verdict[] =>
  months.flatMap(({ period, f29: state, sales }, index) => {
    if (state !== 'missing' || profile.paysNoPpm) return [];
    const last = months.slice(0, index).findLast(({ declared }) => declared && valueIn(declared, f29.ppmRate) > 0);
    if (!sales) return { ...missingData(lackIf(true, 'sales', { period })), periods: [period] };
    if (!last?.declared) return [];
    const rate = valueIn(last.declared, f29.ppmRate);
    const amount = above(percentOf(sales.ownSales, rate), LEAST_TOLERANCE);
    if (amount === 0) return [];
    const finding: Flag = {
      period,
      class: 'contingent',
      follows: 'f29-missing',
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

const oddMonths = (facts: Facts): Verdict[] =>
  facts.months.flatMap(({ period, declared }) => {
    const odd = (odditiesOf(facts).get(period) ?? []).filter(({ signal }) => signal);
    if (!declared || odd.length === 0) return [];
    const amount = Math.max(...odd.map(({ pesos }) => pesos));
    const finding: Flag = {
      period,
      class: 'signal',
      subject: 'month',
      amount,
      message: paragraph(
        `Revisa el F29 de ${formatPeriod(period)}.`,
        ...odd.map(({ signal }) => signal),
        amount > 0 && `El PPM que faltaría es ${formatPesos(amount)}.`,
      ),
      facts: odd.flatMap(({ line, pesos }) => [line.code, pesos]),
      evidence: joined(...odd.map(({ line }) => codeEvidence(declared, line))),
    };
    return { ...flagged(finding), periods: [period] };
  });

function ownFees(facts: Facts): Verdict[] {
  if (facts.profile.category !== 'second' && !facts.months.some((month) => withheldOf(month).ownFees)) return [];
  const opening = ({ period }: Month, due: number) =>
    `Las boletas emitidas en ${formatPeriod(period)} dejan ${formatPesos(due)} de PPM a su cargo`;
  const nextStep = 'Confirma cuándo cobró cada boleta, y declara su PPM en el código 152 de ese mes.';
  return checkWithholding(
    OWN_FEES,
    facts,
    ({ month, withheld, declared, open }) => ({
      period: month.period,
      class: 'signal',
      subject: 'own-fees',
      amount: open,
      message: `${opening(month, withheld)} y su F29 declara ${formatPesos(declared)}. Contando los demás meses, faltan ${formatPesos(open)}.`,
      nextStep,
      facts: [withheld, declared, open],
      evidence: joined(codeEvidence(month.declared, ...OWN_FEES.lines), ownFeeEvidence(month)),
    }),
    (month, due) => ({
      class: 'contingent',
      subject: 'own-fees',
      message: `${opening(month, due)}, y su F29 no se presentó.`,
      nextStep,
      evidence: ownFeeEvidence(month),
      debts: [{ tax: 'ppm', pesos: due }],
    }),
  );
}

export const ppmShortfall: RecordsRule = {
  id: 'ppm-shortfall',
  title: 'PPM declarado de menos',
  class: 'determined',
  area: 'ppm-y-retenciones',
  description:
    'El PPM (código 62) es menor que su base por su tasa, menos su crédito, por más de $100, y no está suspendido. ' +
    'Es contingente si falta el F29: sus ventas propias, a la última tasa declarada. ' +
    'Es solo una señal si la base es menos del 75% de las ventas propias en los últimos 6 a 12 meses, o es menor que ' +
    'ellas en un mes cuando suele igualarlas; si faltan ventas exentas o exportaciones; si un mes con ventas omite el ' +
    'PPM; si la tasa baja fuera de enero, abril o un cambio legal; o si el código 152 no cubre las boletas emitidas.',
  forClient: 'El anticipo del impuesto a la renta (PPM) se declaró por menos de lo que resulta de sus ventas.',
  basis: 'Ley de la Renta arts. 14 D, 84, 88, 90 y 91',
  innocentCauses: [
    'Se imputaron PPM voluntarios pagados antes.',
    'En el régimen Pro Pyme la base son los ingresos percibidos, no los facturados.',
  ],
  nextStep: 'Confirma el régimen, la tasa y la base del PPM; si no hay suspensión, rectifica el F29.',
  check: (facts) => [
    ...shortfalls(facts),
    ...unfiled(facts),
    ...lowBase(facts),
    ...oddMonths(facts),
    ...ownFees(facts),
  ],
};
