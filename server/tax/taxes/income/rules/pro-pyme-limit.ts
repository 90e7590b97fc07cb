import { periodOf } from '../../../../../lib/domain/calendar-date.ts';
import { formatInteger } from '../../../../../lib/domain/pesos.ts';
import { isCashBasis } from '../../../../../lib/domain/taxpayer-profile.ts';
import { CLEAR, flagged, missingData, NOT_APPLICABLE, type Result } from '../../../engine/rule.ts';
import { paragraph } from '../../../engine/wording.ts';
import type { Facts } from '../../../facts/facts.ts';
import type { RecordsRule } from '../../../facts/scopes.ts';
import { PRO_PYME_LIMITS } from '../../../forms/f22/rates.ts';
import { sum } from '../../../rounding.ts';
import { eachYear } from '../filed.ts';
import { lastThreeYears } from '../totals.ts';
import { regimeIn, type Year } from '../years.ts';
import { salesEvidence, salesLacks } from './f22-income-below-sales.ts';

/** In UF. A month that is not in hand counts as 0, so each is the least that it can be. */
export function salesAgainstLimits(facts: Facts, year: Year) {
  const years = lastThreeYears(facts, year);
  const own = years.find((each) => each.year.year === year.year);
  return { years, own, uf: own?.uf ?? 0, average: sum(years, ({ uf }) => uf) / 3 };
}

const inWords = (uf: number): string => `${formatInteger(Math.round(uf))} UF`;

function check(year: Year, facts: Facts): Result {
  const regime = regimeIn(facts, year);
  const { years, own, uf, average } = salesAgainstLimits(facts, year);
  if (!own || (regime && !isCashBasis(regime))) return NOT_APPLICABLE;
  const [overYear, overAverage] = [uf > PRO_PYME_LIMITS.anyYear, average > PRO_PYME_LIMITS.average];
  if (!overYear && !overAverage) {
    const lacks = salesLacks(own.lacking.filter(({ period }) => period < periodOf(facts.asOf)));
    // The rest of a year is asked for only of a taxpayer known to be a Pro Pyme.
    return lacks.length > 0 ? missingData(regime ? lacks : []) : CLEAR;
  }
  if (!regime) return missingData([{ input: 'regime', period: year.period }]);
  return flagged({
    period: year.period,
    amount: 0,
    message: paragraph(
      overYear &&
        `Las ventas de ${year.period} suman ${inWords(uf)}, sobre el máximo de ${inWords(PRO_PYME_LIMITS.anyYear)} de un Pro Pyme: pasa al régimen general el 1 de enero siguiente.`,
      overAverage &&
        `Las de los tres años hasta ${year.period} promedian ${inWords(average)}, sobre el límite de ${inWords(PRO_PYME_LIMITS.average)}, que se puede exceder una sola vez.`,
      'No se ven las ventas de empresas relacionadas, que también cuentan.',
    ),
    facts: [String(overYear), String(overAverage)],
    evidence: salesEvidence((overAverage ? years : [own]).flatMap((each) => each.year.months)),
  });
}

export const proPymeLimit: RecordsRule = {
  id: 'pro-pyme-limit',
  title: 'Sobre el límite del régimen Pro Pyme',
  class: 'signal',
  area: 'renta',
  description:
    'Las ventas propias de un Pro Pyme superan 85.000 UF en un año, o promedian más de 75.000 UF en tres. No se ven las de empresas relacionadas.',
  forClient: 'Sus ventas superan un límite del régimen Pro Pyme.',
  basis: 'Ley de la Renta art. 14 D N°1 y N°7',
  innocentCauses: [
    'Ventas esporádicas o incobrables, que no cuentan.',
    'Es la primera vez que excede el promedio.',
    'Ya avisó su salida del régimen.',
  ],
  nextStep: 'Revisa si debe dejar el régimen. El aviso se da entre el 1 de enero y el 30 de abril.',
  check: (facts) => eachYear(facts, (year) => check(year, facts)),
};
