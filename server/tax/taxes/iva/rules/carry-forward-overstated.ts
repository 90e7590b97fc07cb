import { addMonths, formatPeriod, periodMonth } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { joined } from '../../../engine/evidence.ts';
import { type Line, valueIn } from '../../../engine/form.ts';
import { flagged, lackIf, missingData, NOT_APPLICABLE, type Result, resultOf } from '../../../engine/rule.ts';
import { paragraph, subtraction } from '../../../engine/wording.ts';
import { type Facts, monthAt } from '../../../facts/facts.ts';
import { codeEvidence } from '../../../facts/filings.ts';
import type { Month } from '../../../facts/month.ts';
import { lacksOf, type MonthWith, monthly, type RecordsRule } from '../../../facts/scopes.ts';
import { precedesActivity } from '../../../forms/f29/due.ts';
import { f29 } from '../../../forms/f29/lines.ts';
import { closingOf, leftBefore, mostBroughtIn, OTHER_BALANCES } from '../balances.ts';
import { awaitsUtm, carriedExcess, type DeclaredCarry, declaredCarries, knowsUtmInto } from '../carried-credit.ts';

function allowanceOf(line: Line, month: Month, facts: Facts): DeclaredCarry | undefined {
  const left = leftBefore(line, month.period, facts);
  return left === null ? undefined : { left, spare: 0, allowed: mostBroughtIn(line, left, month) };
}

function checkBalance(
  line: Line,
  month: MonthWith<'declared'>,
  credit: DeclaredCarry | undefined,
  facts: Facts,
): Result {
  const { period, declared, parameters } = month;
  const before = addMonths(period, -1);
  const previous = monthAt(facts, before)?.declared;
  const isCredit = line === f29.carriedIn;
  const carry = isCredit ? credit : allowanceOf(line, month, facts);
  if (!carry) {
    if (precedesActivity(before, facts.profile)) return NOT_APPLICABLE;
    const lacks = previous ? lackIf(true, 'utm', { period }) : lacksOf(before, ['declared'], facts);
    return lacks.length > 0 ? missingData(lacks) : NOT_APPLICABLE;
  }
  const { left, spare, allowed } = carry;
  const claimed = valueIn(declared, line);
  const amount = carriedExcess(claimed, allowed, period, parameters);
  if (amount === 0) return resultOf([], lackIf(awaitsUtm(claimed, allowed, period, parameters), 'utm', { period }));
  const endedWithYear = line.endsWithYear && periodMonth(period) === 1;
  return flagged({
    period,
    ...(!isCredit && { subject: String(line.code) }),
    amount,
    message: paragraph(
      `El F29 de ${formatPeriod(period)} arrastra ${formatPesos(claimed)} ${isCredit ? 'de remanente' : `en el código ${line.code}`}.`,
      endedWithYear
        ? 'Ese saldo no pasa de un año a otro: el de diciembre se recupera en el F22.'
        : `El mes anterior dejó ${formatPesos(left)}${spare > 0 ? ` y había ${formatPesos(spare)} sin usar` : ''}, que ` +
            `${isCredit ? 'reajustados por UTM' : 'con su reajuste'} son ${formatPesos(allowed)}: ${subtraction(claimed, allowed)} de más.`,
      allowed > 0 &&
        !knowsUtmInto(period, parameters) &&
        'Se usó la última UTM conocida, así que el monto puede variar.',
    ),
    ...(!isCredit && {
      nextStep: `Rectifica el código ${line.code} de este mes y de los siguientes que lo arrastren.`,
    }),
    facts: [claimed, left, spare],
    evidence: joined(codeEvidence(declared, line), ...(previous ? [codeEvidence(previous, closingOf(line))] : [])),
    correction: isCredit ? { kind: 'difference', excuses: { carriedIn: amount } } : { kind: 'balance', line, amount },
  });
}

export const carryForwardOverstated: RecordsRule = {
  id: 'carry-forward-overstated',
  title: 'Remanente arrastrado de más',
  class: 'determined',
  area: 'credito-fiscal',
  description:
    'El remanente que entra (código 504) supera al que dejó el F29 anterior (código 77) más el que seguía sin ' +
    'usar, reajustados por UTM. Lo mismo vale para los demás saldos que se arrastran; los de constructoras y de ' +
    'capacitación no pasan de diciembre a enero.',
  forClient: 'La declaración usó un saldo a favor mayor que el que venía de los meses anteriores.',
  basis: 'DL 825 arts. 26 y 27',
  innocentCauses: ['Un mes anterior se rectificó y esa rectificatoria no se ha cargado.'],
  nextStep: 'Compara con el F29 vigente del mes anterior y rectifica el código 504 de este mes y de los siguientes.',
  check(facts) {
    const carries = declaredCarries(facts);
    return monthly(['declared'], (month) => {
      const claimed = [f29.carriedIn, ...OTHER_BALANCES].filter((line) => valueIn(month.declared, line) > 0);
      const results = claimed.map((line) => checkBalance(line, month, carries.get(month.period), facts));
      if (results.length > 0 && results.every((result) => result === NOT_APPLICABLE)) return NOT_APPLICABLE;
      return resultOf(
        results.flatMap(({ findings }) => findings),
        results.flatMap(({ lacks }) => lacks),
      );
    })(facts);
  },
};
