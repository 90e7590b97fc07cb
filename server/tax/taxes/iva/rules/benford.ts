import type { Evidence } from '../../../../../lib/contracts/finding.ts';
import { BOOK_LABELS } from '../../../../../lib/domain/books.ts';
import { formatDecimal, formatInteger } from '../../../../../lib/domain/pesos.ts';
import { listed } from '../../../engine/evidence/evidence.ts';
import { type Facts, sheetsOf } from '../../../engine/facts/facts.ts';
import {
  CLEAR,
  type Draft,
  flagged,
  NOT_APPLICABLE,
  type RecordsRule,
  type Verdict,
} from '../../../engine/rules/rule.ts';
import { monthly } from '../../../engine/rules/scopes.ts';
import { type DigitTest, tallyLeadingDigits, testDigits } from '../first-digits.ts';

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
  const finding: Draft = {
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
