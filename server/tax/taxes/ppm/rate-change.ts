import { addMonths, type Period, periodMonth, periodRange, periodYear } from '../../../../lib/domain/period.ts';
import { formatInteger } from '../../../../lib/domain/pesos.ts';
import type { Regime } from '../../../../lib/domain/taxpayer-profile.ts';
import { valueIn } from '../../engine/form.ts';
import type { Facts } from '../../facts/facts.ts';
import { proPymePpmRate, ufInPesos } from '../../forms/f22/rates.ts';
import { f29 } from '../../forms/f29/lines.ts';
import { sum } from '../../rounding.ts';

const [JANUARY, APRIL] = [1, 4];
const PRO_PYME = ['pro-pyme', 'pro-pyme-transparent'] as const;

/** The lower rate and the higher, by last year's sales. */
const ratesOf = (regime: Regime, period: Period) => [0, Infinity].map((uf) => proPymePpmRate(regime, period, uf));

/** A year's own sales in UF, annualised from the months in hand. Null with none. */
function salesInUf(year: number, { months, parameters }: Facts): number | null {
  const sold = months.flatMap(({ period, sales, declared }) =>
    periodYear(period) === year ? (sales?.ownSales ?? (declared ? valueIn(declared, f29.ppmBase) : [])) : [],
  );
  const uf = ufInPesos(1, year, { tables: parameters.tables });
  return sold.length > 0 ? (sum(sold, (pesos) => pesos) * 12) / sold.length / uf : null;
}

/** Why the rate declared for `from` may not hold in `period`, and the one that would, where the law sets it. */
export function rateChange(
  rate: number,
  from: Period,
  period: Period,
  facts: Facts,
): { why: string; rate?: number | null } | null {
  const passes = (month: number) => periodRange(addMonths(from, 1), period).some((each) => periodMonth(each) === month);
  const known = facts.profile.regime;
  const byRate = PRO_PYME.find((each) => [from, '2026-01'].some((month) => ratesOf(each, month).includes(rate)));
  const regime = known ? PRO_PYME.find((each) => each === known) : byRate;
  if (!regime)
    return passes(APRIL)
      ? { why: 'En el régimen general la tasa se recalcula en abril, con la declaración de renta.' }
      : null;

  const [lower] = ratesOf(regime, from);
  const wasHigher = rate > (lower ?? 0);
  const sales = passes(JANUARY) ? salesInUf(periodYear(period) - 1, facts) : wasHigher ? Infinity : 0;
  if (sales === null)
    return { why: 'En Pro Pyme la tasa depende de las ventas del año anterior, que no están cargadas.' };
  const [now, [lowerNow]] = [proPymePpmRate(regime, period, sales), ratesOf(regime, period)];
  if (now === rate) return null;
  if (lowerNow !== lower) return { why: 'La ley cambió las tasas de Pro Pyme.', rate: now };
  if ((now !== lowerNow) === wasHigher) return null;
  const why = `Sus ventas de ${periodYear(period) - 1}, llevadas a doce meses, son ${formatInteger(Math.round(sales))} UF, y la tasa de Pro Pyme cambia en 50.000 UF.`;
  return { why, rate: now };
}
