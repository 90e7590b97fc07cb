import { addMonths, formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { joined } from '../../../engine/evidence.ts';
import { valueIn } from '../../../engine/form.ts';
import { CLEAR, flagged, lackIf, missingData, NOT_APPLICABLE } from '../../../engine/rule.ts';
import { paragraph, subtraction } from '../../../engine/wording.ts';
import { monthAt } from '../../../facts/facts.ts';
import { codeEvidence } from '../../../facts/filings.ts';
import { lacksOf, monthly, type RecordsRule } from '../../../facts/scopes.ts';
import { precedesActivity } from '../../../forms/f29/due.ts';
import { f29 } from '../../../forms/f29/lines.ts';
import { entryAt } from '../../../parameters/parameters.ts';
import { aboveCarriedTolerance, declaredCarries } from '../carried-credit.ts';

export const carryForwardOverstated: RecordsRule = {
  id: 'carry-forward-overstated',
  title: 'Remanente arrastrado de más',
  class: 'determined',
  area: 'credito-fiscal',
  description:
    'El remanente que entra (código 504) supera al que dejó el F29 anterior (código 77) más el que seguía sin ' +
    'usar, reajustados por UTM.',
  forClient: 'La declaración usó un saldo de IVA a favor mayor que el que venía de los meses anteriores.',
  basis: 'DL 825 arts. 26 y 27',
  innocentCauses: ['Un mes anterior se rectificó y esa rectificatoria no se ha cargado.'],
  nextStep: 'Compara con el F29 vigente del mes anterior y rectifica el código 504 de este mes y de los siguientes.',
  check(facts) {
    const carries = declaredCarries(facts);
    return monthly(['declared'], ({ period, declared, parameters }) => {
      const before = addMonths(period, -1);
      const previous = monthAt(facts, before)?.declared;
      const claimed = valueIn(declared, f29.carriedIn);
      const carry = carries.get(period);
      if (!previous || !carry) {
        if (claimed === 0) return CLEAR;
        if (precedesActivity(before, facts.profile)) return NOT_APPLICABLE;
        const lacks = previous ? lackIf(true, 'utm', { period }) : lacksOf(before, ['declared'], facts);
        return lacks.length > 0 ? missingData(lacks) : NOT_APPLICABLE;
      }
      const { left, spare, allowed } = carry;
      const amount = aboveCarriedTolerance(claimed - allowed, period, parameters);
      if (amount === 0) return CLEAR;
      const estimated = entryAt(parameters, 'utm', addMonths(period, 1))[0] !== addMonths(period, 1);
      return flagged({
        period,
        amount,
        message: paragraph(
          `El F29 de ${formatPeriod(period)} arrastra ${formatPesos(claimed)} de remanente. El mes anterior dejó`,
          `${formatPesos(left)}${spare > 0 ? ` y había ${formatPesos(spare)} sin usar` : ''}, que reajustados por UTM`,
          `son ${formatPesos(allowed)}: ${subtraction(claimed, allowed)} de más.`,
          estimated && 'Se usó la última UTM conocida, así que la diferencia podría ser solo reajuste.',
        ),
        facts: [claimed, left, spare],
        evidence: joined(codeEvidence(declared, f29.carriedIn), codeEvidence(previous, f29.carriedOut)),
        correction: { kind: 'difference', excuses: { carriedIn: amount } },
      });
    })(facts);
  },
};
