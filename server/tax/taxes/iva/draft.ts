import type { MissingRecord } from '../../../../lib/contracts/draft.ts';
import { formatDate } from '../../../../lib/domain/calendar-date.ts';
import { addMonths, formatPeriod } from '../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../lib/domain/pesos.ts';
import type { Figure, FilledForm, Remark } from '../../engine/draft.ts';
import { type Line, valueIn } from '../../engine/form.ts';
import { monthAt } from '../../facts/facts.ts';
import { codeEvidence } from '../../facts/filings.ts';
import { warning } from '../../forms/f29/draft/remarks.ts';
import type { Situation, TaxDraft } from '../../forms/f29/draft/situation.ts';
import { f29Deadline, precedesActivity } from '../../forms/f29/due.ts';
import { f29, LINES, lineOf } from '../../forms/f29/lines.ts';
import { entryAt } from '../../parameters/parameters.ts';
import { above } from '../../rounding.ts';
import { aboveCarriedTolerance, canIndexInto, declaredCarries, indexCarriedCredit } from './carried-credit.ts';
import { correctVat } from './correction.ts';
import { balanceCredit } from './credit-excess.ts';
import { adjustmentsFor } from './replay/corrections.ts';
import { replayOf } from './replay/replay.ts';
import { duplicateDocument } from './rules/duplicate-document.ts';
import { staleCredit } from './rules/stale-credit.ts';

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
function carriedFigure(line: Line, situation: Situation): Figure {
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

function carriedRemarks(situation: Situation): Remark[] {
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

/** What the two months before did not claim may still be, without a correction (DL 825 art. 24). */
function offeredCredit({ facts, examination, month, context }: Situation): Remark[] {
  const setAside = adjustmentsFor([...examination.raised, ...examination.setAside], 'contingent');
  const balances = balanceCredit(facts.months, ({ period }) => setAside(period).creditLowered);
  const previous = monthAt(facts, addMonths(month.period, -1));
  if (!context.takesCredit || !previous?.declared || !previous.purchases) return [];
  return [monthAt(facts, addMonths(month.period, -2)), previous].flatMap((earlier): Remark[] => {
    const amount = earlier?.purchases ? above(balances.get(earlier)?.unclaimed ?? 0, earlier.purchases.tolerance) : 0;
    if (!earlier || amount === 0) return [];
    const last =
      earlier === previous
        ? 'Se puede usar en este F29 o en el siguiente'
        : 'Este F29 es el último en que se puede usar';
    const message = `El registro de compras de ese mes da ${formatPesos(amount)} más de lo que se usó. ${last}: si esas compras son del giro, súmalo al código ${f29.invoicesReceived.code}.`;
    return [
      {
        key: `unclaimed:${earlier.period}`,
        kind: 'offered',
        title: `Crédito de ${formatPeriod(earlier.period)} sin usar`,
        amount,
        message,
      },
    ];
  });
}

function postponement({ facts, month }: Situation, form: FilledForm): Remark[] {
  const postponed = valueIn(form, f29.postponed);
  const due = Math.max(0, valueIn(form, f29.totalDebits) - valueIn(form, f29.totalCredits));
  if (postponed === 0) return [];
  const payOn = f29Deadline(addMonths(month.period, 2), facts.profile.day20, facts.parameters);
  const message =
    postponed === due
      ? `No está en el total: se paga aparte, hasta el ${formatDate(payOn)}. Solo vale si se declara dentro del plazo.`
      : `Se posterga todo el IVA del mes o nada, y ese IVA es ${formatPesos(due)}. Corrige el código ${f29.postponed.code}.`;
  return [{ ...warning('postponed', 'IVA postergado', message), amount: postponed }];
}

function missing({ facts, month }: Situation, { unknown }: FilledForm): MissingRecord[] {
  if (!unknown.includes(String(f29.carriedIn.code))) return [];
  const period = addMonths(month.period, -1);
  const states = {
    missing: 'no se presentó, y faltan los registros de ese mes',
    filed: 'no se pudo leer bien',
    unknown: 'no está cargado',
    'not-required': 'no correspondía',
  };
  const state = states[monthAt(facts, period)?.f29 ?? 'unknown'];
  const message = `El F29 de ${formatPeriod(period)} ${state}, así que no se conocen los remanentes. Sube lo que falta, o escríbelos.`;
  return [{ input: 'f29', period, message }];
}

export const ivaDraft: TaxDraft = {
  leavesOut: [duplicateDocument.id, staleCredit.id],
  fill(figures, situation) {
    for (const line of LINES) if (line.carriedFrom) figures.set(line.code, carriedFigure(line, situation));
  },
  remarks: (situation, form) => [
    ...postponement(situation, form),
    ...carriedRemarks(situation),
    ...offeredCredit(situation),
  ],
  missing,
  correct: correctVat,
};
