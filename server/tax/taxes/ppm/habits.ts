import { addMonths, type Period, periodMonth, periodRange } from '../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../lib/domain/pesos.ts';
import { type Line, valueIn } from '../../engine/form.ts';
import type { Filed } from '../../engine/period.ts';
import { derived } from '../../engine/tax-module.ts';
import type { Facts } from '../../facts/facts.ts';
import { LEAST_TOLERANCE } from '../../facts/registered.ts';
import { type MonthWith, meets } from '../../facts/scopes.ts';
import { f29, sums } from '../../forms/f29/lines.ts';
import { above, percentOf } from '../../rounding.ts';

/** A loss suspends it whole (Ley de la Renta art. 90); the tick box does too, unless it comes with a cap. */
export const suspendsPpm = (filed: Filed): boolean =>
  valueIn(filed, f29.ppmLoss) !== 0 || (valueIn(filed, f29.ppmSuspended) !== 0 && valueIn(filed, f29.ppmCredit) === 0);

export const formatRate = (rate: number): string => `${String(rate).replace('.', ',')}%`;

export const accountsForPpm = (filed: Filed): boolean =>
  suspendsPpm(filed) || valueIn(filed, sums.anyPpm) + valueIn(filed, f29.ppmCredit) > 0;

/** The months in which a law lowered the Pro Pyme's rate (Leyes 21.256, 21.578 and 21.755). */
const LAW_CHANGES = ['2020-09', '2020-10', '2023-05', '2023-06', '2025-08'];

/** Pro Pyme's rate is set each January, and the general regime's each April. */
const mayChangeRate = (after: Period, until: Period): boolean =>
  periodRange(addMonths(after, 1), until).some(
    (period) => [1, 4].includes(periodMonth(period)) || LAW_CHANGES.includes(period),
  );

/** Something in a month's PPM that its sales or its other months do not bear out. */
export interface Oddity {
  line: Line;
  /** The PPM that it may have saved. */
  pesos: number;
  /** Null where it is only unchecked: a cash basis, or a rate that may lawfully have changed. */
  signal: string | null;
}

type Compared = MonthWith<'declared'>;

const baseOf = ({ declared }: Compared) => valueIn(declared, f29.ppmBase);
const rateOf = ({ declared }: Compared) => valueIn(declared, f29.ppmRate);

function rateOddity(month: Compared, before: Compared | undefined, after: Compared | undefined): Oddity[] {
  // The first rate in hand has only the next to be held against.
  const other = before ?? after;
  const halvedByLaw = before && LAW_CHANGES.includes(month.period) && rateOf(month) * 2 === rateOf(before);
  if (!other || (rateOf(month) === 0 && accountsForPpm(month.declared)) || halvedByLaw) return [];
  const pesos = above(percentOf(baseOf(month), rateOf(other) - rateOf(month)), LEAST_TOLERANCE);
  const signal =
    before && !mayChangeRate(before.period, month.period)
      ? `La tasa baja de ${formatRate(rateOf(before))} a ${formatRate(rateOf(month))}, y solo cambia en enero, en abril o por ley.`
      : null;
  return pesos > 0 ? [{ line: f29.ppmRate, pesos, signal }] : [];
}

function untaxedOddities({ sales, declared }: MonthWith<'declared' | 'sales'>, rate: number): Oddity[] {
  const groups = [
    [
      f29.exemptSales,
      'ventas exentas',
      sales.exemptSales,
      valueIn(declared, f29.exemptSales) + valueIn(declared, f29.otherExemptSales),
    ],
    [f29.exports, 'exportaciones', sales.exports, valueIn(declared, f29.exports)],
  ] as const;
  return groups.flatMap(([line, name, registered, stated]) => {
    const short = above(registered - stated, sales.tolerance);
    const signal = `El registro trae ${formatPesos(registered)} de ${name} y el código ${line.code} declara ${formatPesos(stated)}.`;
    return short > 0 ? { line, pesos: percentOf(short, rate), signal } : [];
  });
}

/** By month. A base is odd where it is below own sales, and a signal where this taxpayer's usually is not. */
export const odditiesOf = derived(({ months, profile }: Facts): Map<Period, Oddity[]> => {
  const filed = profile.paysNoPpm ? [] : months.filter((month) => meets(month, ['declared']));
  const rated = filed.filter((month) => rateOf(month) > 0);
  const based = filed.filter((month) => meets(month, ['sales', 'declared'])).filter((month) => baseOf(month) > 0);
  const equal = based.filter((month) => Math.abs(baseOf(month) - month.sales.ownSales) <= month.sales.tolerance);
  const paying = filed.filter(({ declared }) => valueIn(declared, sums.anyPpm) > 0).map(({ period }) => period);

  function baseOddity(month: MonthWith<'declared' | 'sales'>, rate: number): Oddity[] {
    const { period, declared, sales } = month;
    const paysNone = !accountsForPpm(declared);
    const isBetween = paysNone && paying.some((other) => other < period) && paying.some((other) => other > period);
    // A base with no rate pays as little as one left out.
    const short = above(sales.ownSales - (isBetween && rateOf(month) === 0 ? 0 : baseOf(month)), sales.tolerance);
    if (short === 0 || suspendsPpm(declared) || (baseOf(month) === 0 && !paysNone)) return [];
    const own = `${formatPesos(sales.ownSales)} de ventas propias`;
    const breaksHabit = equal.length * 2 > based.filter((other) => other !== month).length;
    const signal = isBetween
      ? `Hay ${own} y ningún PPM, entre meses que sí lo declaran.`
      : breaksHabit
        ? `La base es ${formatPesos(baseOf(month))} y hay ${own}, cuando en la mayoría de sus meses coinciden.`
        : null;
    return [{ line: f29.ppmBase, pesos: percentOf(short, rate), signal }];
  }

  return new Map(
    filed.map((month) => {
      const before = rated.findLast(({ period }) => period < month.period);
      const after = rated.find(({ period }) => period > month.period);
      const nearest = rateOf(month) > 0 ? month : (before ?? after);
      const rate = nearest ? rateOf(nearest) : 0;
      if (!meets(month, ['sales', 'declared'])) return [month.period, rateOddity(month, before, after)];
      const suspended =
        valueIn(month.declared, f29.ppmSuspended) > 0
          ? percentOf(month.sales.ownSales, rate) - valueIn(month.declared, f29.ppm)
          : 0;
      return [
        month.period,
        [
          ...baseOddity(month, rate),
          ...untaxedOddities(month, rate),
          ...rateOddity(month, before, after),
          ...(suspended > 0 ? [{ line: f29.ppmSuspended, pesos: suspended, signal: null }] : []),
        ],
      ];
    }),
  );
});
