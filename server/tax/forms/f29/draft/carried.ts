import { addMonths, formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { type Line, valueIn } from '../../../engine/form.ts';
import { codeEvidence } from '../../../facts/filings.ts';
import { entryAt } from '../../../parameters/parameters.ts';
import {
  aboveCarriedTolerance,
  canIndexInto,
  declaredCarries,
  indexCarriedCredit,
} from '../../../taxes/iva/carried-credit.ts';
import { replayOf } from '../../../taxes/iva/replay/replay.ts';
import { precedesActivity } from '../due.ts';
import { f29, lineOf } from '../lines.ts';
import type { Figure } from './form.ts';
import type { Remark } from './remarks.ts';
import type { Situation } from './situation.ts';

const stepBefore = ({ facts, examination, month }: Situation) =>
  replayOf(facts, examination).find((step) => step.month.period === addMonths(month.period, -1));

/** The credit of the month before as the replay leaves it, and as its own return declared it. Null where it is not replayed. */
function creditBroughtIn(situation: Situation) {
  const { facts, month } = situation;
  const step = stepBefore(situation);
  if (!step?.figures) return null;
  const left = step.figures.carriedOut + step.figures.spare;
  if (left > 0 && !canIndexInto(month.period, facts.parameters)) return null;
  const replayed = indexCarriedCredit(left, month.period, facts.parameters);
  const declared = declaredCarries(facts).get(month.period);
  const lesser =
    declared && declared.allowed < replayed ? declared : { left: step.figures.carriedOut, spare: step.figures.spare };
  return { ...lesser, allowed: Math.min(replayed, declared?.allowed ?? replayed), previous: step.month.declared };
}

/** A balance that continues one of the month before. */
export function carriedFigure(line: Line, situation: Situation): Figure {
  const { facts, month, recent } = situation;
  const before = addMonths(month.period, -1);
  const closing = lineOf(line.carriedFrom ?? '') ?? line;
  const previous = stepBefore(situation)?.month.declared;
  const credit = creditBroughtIn(situation);
  const evidence = previous ? { evidence: () => codeEvidence(previous, closing) } : {};
  if (!credit && precedesActivity(before, facts.profile))
    return { value: 0, how: 'Sus actividades empiezan este mes: no trae saldos.' };

  const isUsual = line === f29.carriedIn || recent.some((filed) => valueIn(filed, line) || valueIn(filed, closing));
  if (!credit || (!previous && isUsual && line !== f29.carriedIn)) {
    const how = `Sale del código ${closing.code} del F29 de ${formatPeriod(before)}${line.indexed ? ', reajustado por UTM' : ''}.`;
    return { value: null, asked: true, unlikely: !isUsual, how };
  }
  if (line === f29.carriedIn) {
    const spare = credit.spare > 0 ? `, más ${formatPesos(credit.spare)} que no se habían arrastrado` : '';
    const how = `El remanente de ${formatPeriod(before)}, ${formatPesos(credit.left)}${spare}, reajustado por UTM.`;
    return {
      value: credit.allowed,
      how: credit.allowed > 0 ? how : `No quedó remanente en ${formatPeriod(before)}.`,
      ...evidence,
    };
  }
  const left = previous ? valueIn(previous, closing) : 0;
  if (left === 0) return { value: 0, how: `No quedó saldo en ${formatPeriod(before)}.` };
  const how = `El código ${closing.code} de ${formatPeriod(before)}, ${formatPesos(left)}${line.indexed ? ', reajustado por UTM' : ''}.`;
  return { value: line.indexed ? indexCarriedCredit(left, month.period, facts.parameters) : left, how, ...evidence };
}

export function carriedRemarks(situation: Situation): Remark[] {
  const { facts, month } = situation;
  const credit = creditBroughtIn(situation);
  if (!credit) return [];
  const [before, next] = [addMonths(month.period, -1), addMonths(month.period, 1)];
  const declared = credit.previous ? valueIn(credit.previous, f29.carriedOut) : 0;
  const asDeclared = indexCarriedCredit(declared, month.period, facts.parameters);
  const unbacked = aboveCarriedTolerance(asDeclared - credit.allowed, month.period, facts.parameters);
  const remarks: Remark[] = [];
  if (unbacked > 0)
    remarks.push({
      key: 'carried-credit',
      kind: 'left-out',
      title: 'Remanente sin respaldo',
      amount: unbacked,
      message:
        `El F29 de ${formatPeriod(before)} declara ${formatPesos(declared)} de remanente, que reajustados son ${formatPesos(asDeclared)}. ` +
        `Los registros respaldan ${formatPesos(credit.allowed)}, y eso usa el borrador. La evaluación dice qué meses rectificar.`,
    });
  if (!credit.previous)
    remarks.push({
      key: 'previous-return',
      kind: 'warning',
      title: `El F29 de ${formatPeriod(before)} no se ha presentado`,
      amount: null,
      message: 'El remanente se calculó con los registros de ese mes. Preséntalo antes que este.',
    });
  if (credit.allowed > 0 && entryAt(facts.parameters, 'utm', next)[0] !== next)
    remarks.push({
      key: 'utm',
      kind: 'warning',
      title: `Falta la UTM de ${formatPeriod(next)}`,
      amount: null,
      message: 'El remanente se reajustó con la última UTM conocida, y es provisorio. Agrégala en Configuración.',
    });
  return remarks;
}
