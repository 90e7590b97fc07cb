import { formatDate, periodOf } from '../../../../../lib/domain/calendar-date.ts';
import { toPeriod } from '../../../../../lib/domain/period.ts';
import { listed } from '../../../engine/evidence.ts';
import { CLEAR, flagged, missingData, NOT_APPLICABLE, type Result } from '../../../engine/rule.ts';
import { chargesOf } from '../../../engine/surcharges.ts';
import type { Facts } from '../../../facts/facts.ts';
import type { RecordsRule } from '../../../facts/scopes.ts';
import { closingPeriod } from '../../../forms/f29/due.ts';
import { utmOf } from '../../../parameters/parameters.ts';
import { awaitsReturn, eachYear, lacksF22 } from '../filed.ts';
import { isFirstCategory, type Year, yearsOf } from '../years.ts';

/** Its start of activities, or any return or document of that year or an earlier one. */
const wasActive = ({ year }: Year, facts: Facts): boolean =>
  !!facts.profile.startOfActivities ||
  yearsOf(facts).some(
    (each) =>
      each.year <= year &&
      (each.returns.length > 0 ||
        each.months.some(({ month }) => month && month.returns.length + month.books.sales.count > 0)),
  );

function check(year: Year, facts: Facts): Result {
  const { period, absence, deadline } = year;
  if (year.returns.length > 0) return CLEAR;
  // The return that closes a business covers its last year.
  const closed = (closingPeriod(facts.profile) ?? '9999') <= toPeriod(year.year, 12);
  const firstCategory = isFirstCategory(facts);
  if (closed || year.months.length === 0 || firstCategory === false) return NOT_APPLICABLE;
  if (!year.unfiled || !absence) return awaitsReturn(year, facts) ? lacksF22(year) : NOT_APPLICABLE;
  if (!firstCategory || !wasActive(year, facts)) return missingData([{ input: 'activity', period }]);
  const fine = utmOf(periodOf(facts.asOf), year.prescribed ? year.parameters : facts.parameters);
  return flagged({
    period,
    amount: 0,
    quantified: false,
    weight: fine,
    message: `No se presentó el F22 por la renta de ${period}, que vencía el ${formatDate(deadline)}. El impuesto no está cuantificado: la exposición solo cuenta la multa mínima, de 1 UTM.`,
    facts: [],
    evidence: listed([
      {
        kind: 'note',
        file: absence.origin.name,
        line: absence.line || null,
        period,
        text: `No registra F22 del año tributario ${year.year + 1} al ${formatDate(absence.date)}`,
      },
    ]),
    debts: [{ tax: 'late-filing', pesos: 0, penalty: chargesOf(0, 0, 0, fine) }],
  });
}

export const f22Missing: RecordsRule = {
  id: 'f22-missing',
  title: 'F22 no presentado',
  class: 'determined',
  area: 'renta',
  description:
    'Una fuente indica, pasado el 30 de abril, que un contribuyente de primera categoría con actividades en el año no presentó su F22. El impuesto no se cuantifica; la deuda es la multa de 1 UTM.',
  forClient: 'La declaración anual de renta no figura como presentada, y su plazo ya venció.',
  basis: 'Ley de la Renta arts. 65 y 69; Código Tributario arts. 97 N°2 y 200',
  innocentCauses: [
    'Hizo término de giro, y esa declaración cubre el año.',
    'La consulta se hizo con la sesión de otro RUT.',
    'Se presentó después de la fecha de la fuente.',
  ],
  nextStep: 'Confirma en sii.cl que sigue sin declarar, estima el impuesto en «El año» y presenta el F22.',
  otherStep: 'Presentar el F22.',
  gravity: 0.25,
  check: (facts) => eachYear(facts, (year) => check(year, facts)),
};
