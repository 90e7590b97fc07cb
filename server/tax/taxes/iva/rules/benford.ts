import type { Evidence } from '../../../../../lib/contracts/finding.ts';
import { BOOK_LABELS } from '../../../../../lib/domain/books.ts';
import { formatDecimal, formatInteger } from '../../../../../lib/domain/pesos.ts';
import { listed } from '../../../engine/evidence.ts';
import type { Flag } from '../../../engine/finding.ts';
import { CLEAR, flagged, NOT_APPLICABLE, type Verdict } from '../../../engine/rule.ts';
import { type Facts, sheetsOf } from '../../../facts/facts.ts';
import { monthly, type RecordsRule } from '../../../facts/scopes.ts';
import { sum } from '../../../rounding.ts';

/** How far some amounts' leading digits are from Benford's law. */
export interface DigitTest {
  amounts: number;
  /** Mean absolute deviation of the shares. */
  mad: number;
  chiSquared: number;
  bins: { digits: number; observed: number; expected: number }[];
}

/** Adds the amounts of 10 or more to a tally of first two digits, which has 100 places. */
export function tallyLeadingDigits(tally: Float64Array, amounts: Float64Array): void {
  for (let index = 0; index < amounts.length; index++) {
    const amount = amounts[index] ?? 0;
    if (amount < 10) continue;
    let unit = 1;
    while (amount >= unit * 100) unit *= 10;
    const digits = Math.floor(amount / unit);
    tally[digits] = (tally[digits] ?? 0) + 1;
  }
}

export function testDigits(tally: Float64Array, length: 1 | 2): DigitTest {
  const countOf = (from: number, to: number) => tally.subarray(from, to).reduce((total, count) => total + count, 0);
  const amounts = countOf(10, 100);
  const [first, width] = length === 1 ? [1, 10] : [10, 1];
  const bins = Array.from({ length: 9 * first }, (_, index) => {
    const digits = first + index;
    const observed = countOf(digits * width, (digits + 1) * width);
    return { digits, observed, expected: amounts * Math.log10(1 + 1 / digits) };
  });
  return {
    amounts,
    mad: sum(bins, ({ observed, expected }) => Math.abs(observed - expected)) / amounts / bins.length,
    chiSquared: sum(bins, ({ observed, expected }) => (observed - expected) ** 2 / expected),
    bins,
  };
}

/** Nigrini's upper limit of marginal conformity, and χ² at 5% with 8 and 89 degrees of freedom. */
const TESTS = [
  { length: 1, fewest: 1000, mostMad: 0.015, critical: 15.507, name: 'el primer dígito' },
  { length: 2, fewest: 5000, mostMad: 0.0022, critical: 112.022, name: 'los dos primeros dígitos' },
] as const;

function checkBook(facts: Facts, book: 'sales' | 'purchases'): Verdict[] {
  const months = facts.months.filter((month) => month[book]);
  const tally = new Float64Array(100);
  for (const { documents } of sheetsOf(months, book)) tallyLeadingDigits(tally, documents.total);
  const tests = TESTS.map((test) => ({ ...test, ...testDigits(tally, test.length) })).filter(
    ({ amounts, fewest }) => amounts >= fewest,
  );
  const failed = tests.find(({ mad, mostMad, chiSquared, critical }) => mad > mostMad && chiSquared > critical);
  const rest = monthly([book], () => (tests.length > 0 ? CLEAR : NOT_APPLICABLE))(facts);
  if (!failed) return rest;
  const label = BOOK_LABELS[book].toLowerCase();
  const surplus = ({ observed, expected }: DigitTest['bins'][number]) => observed - expected;
  const evidence = failed.bins
    .toSorted((a, b) => surplus(b) - surplus(a))
    .slice(0, 5)
    .map(
      ({ digits, observed, expected }): Evidence => ({
        kind: 'note',
        file: `Registros de ${label}`,
        line: null,
        period: null,
        text: `Totales que empiezan con ${digits}: ${formatInteger(observed)}; se esperaban ${formatInteger(expected)}`,
      }),
    );
  const finding: Flag = {
    period: null,
    subject: book,
    amount: 0,
    message:
      `Los totales de ${formatInteger(failed.amounts)} documentos de ${label} se apartan de la ley de Benford en ` +
      `${failed.name}: la desviación media es ${formatDecimal(failed.mad, 4)} (límite ` +
      `${formatDecimal(failed.mostMad, 4)}) y χ² es ${formatDecimal(failed.chiSquared, 1)} (límite ` +
      `${formatDecimal(failed.critical, 1)}). Es un indicio estadístico, no una irregularidad.`,
    facts: [...tally],
    evidence: listed(evidence),
  };
  return [...rest, { ...flagged(finding), periods: months.map(({ period }) => period) }];
}

export const benford: RecordsRule = {
  id: 'benford',
  title: 'Montos que no siguen la ley de Benford',
  class: 'signal',
  area: 'patrones',
  description:
    'Los totales de un registro se apartan de la distribución de Benford, según su desviación media y χ², en el ' +
    'primer dígito (desde 1.000 montos) o en los dos primeros (desde 5.000).',
  forClient: 'Los montos de sus documentos siguen un patrón poco común, que puede deberse a su giro.',
  basis: 'Prueba estadística (Nigrini), sin base legal',
  innocentCauses: ['El negocio tiene precios o tarifas fijas.'],
  nextStep: 'Mira los montos que más se repiten y confirma que responden a precios o contratos reales.',
  gravity: 0.03,
  check: (facts) => [...checkBook(facts, 'sales'), ...checkBook(facts, 'purchases')],
};
