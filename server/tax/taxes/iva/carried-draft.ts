import type { MissingRecord } from '../../../../lib/contracts/draft.ts';
import { addMonths, formatPeriod, type Period, periodMonth } from '../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../lib/domain/pesos.ts';
import type { Figure, Figures, FilledForm, Remark } from '../../engine/draft.ts';
import { type Codes, type Line, valueIn } from '../../engine/form.ts';
import { derived } from '../../engine/tax-module.ts';
import { monthAt } from '../../facts/facts.ts';
import { codeEvidence } from '../../facts/filings.ts';
import type { Month } from '../../facts/month.ts';
import { warning } from '../../forms/f29/draft/remarks.ts';
import { paysNoVat, type Situation } from '../../forms/f29/draft/situation.ts';
import { precedesActivity } from '../../forms/f29/due.ts';
import { f29, LINES } from '../../forms/f29/lines.ts';
import { entryAt } from '../../parameters/parameters.ts';
import { closingOf } from './balances.ts';
import {
  aboveCarriedTolerance,
  balanceInto,
  declaredCarries,
  indexCarriedCredit,
  knowsUtmInto,
} from './carried-credit.ts';
import { replayOf } from './replay/replay.ts';

const CARRIED = LINES.filter((line) => line.carriedFrom);

const carriesOf = derived(declaredCarries);

/** The credit of the month before as the replay leaves it, and as its own return declared it. Null where it is not replayed. */
function creditBroughtIn({ facts, examination, month: { period } }: Situation) {
  const step = replayOf(facts, examination).find(({ month }) => month.period === addMonths(period, -1));
  if (!step?.figures) return null;
  const { carriedOut, spare } = step.figures;
  const replayed = {
    left: carriedOut,
    spare,
    allowed: indexCarriedCredit(carriedOut + spare, period, facts.parameters),
  };
  const declared = carriesOf(facts).get(period);
  return { ...(declared && declared.allowed < replayed.allowed ? declared : replayed), previous: step.month.declared };
}

const INDEXED_BY = { utm: ', reajustado por UTM', ipc: ', reajustado por IPC', face: '' };

/** The IPC follows from the same UTM. */
const awaitsUtm = ({ indexed = 'face' }: Line, { facts, month }: Situation): boolean =>
  indexed !== 'face' && !knowsUtmInto(month.period, facts.parameters);

/** The first UTM that the tables lack, up to the one that indexes this month's balances. */
function lackingUtm({ facts, month: { period } }: Situation): Period {
  const [last] = entryAt(facts.parameters, 'utm', period);
  return last > period ? period : addMonths(last, 1);
}

/** What a balance brings in, before it is known whether the tables can index it. */
function broughtIn(line: Line, credit: ReturnType<typeof creditBroughtIn>, situation: Situation): Figure {
  const { facts, month, recent, ticked } = situation;
  const [before, closing] = [addMonths(month.period, -1), closingOf(line)];
  const indexed = INDEXED_BY[line.indexed ?? 'face'];
  const from = (filed: { codes: Codes }, origin: string): Figure => {
    const left = valueIn(filed, closing);
    const value = (line === f29.carriedIn ? indexCarriedCredit : balanceInto.bind(null, line))(
      left,
      month.period,
      facts.parameters,
    );
    return {
      value,
      how: `El código ${closing.code} ${origin} de ${formatPeriod(before)}, ${formatPesos(left)}${left ? indexed : ''}.`,
    };
  };
  if (line.endsWithYear && periodMonth(month.period) === 1)
    return {
      value: 0,
      how: `El saldo de diciembre (código ${closing.code}) va a la declaración de renta, y no pasa a enero.`,
    };
  if (!credit && precedesActivity(before, facts.profile))
    return { value: 0, how: 'Sus actividades empiezan este mes: no trae saldos.' };

  const wasUsed = recent.some((filed) => valueIn(filed, line) || valueIn(filed, closing));
  const previous = credit?.previous;
  const evidence = previous && { evidence: () => codeEvidence(previous, closing) };
  if (credit && line === f29.carriedIn) {
    const spare = credit.spare > 0 ? `, más ${formatPesos(credit.spare)} que no se habían arrastrado` : '';
    const how = `El remanente de ${formatPeriod(before)}, ${formatPesos(credit.left)}${spare}${indexed}.`;
    return {
      value: credit.allowed,
      how: credit.allowed > 0 ? how : `No quedó remanente en ${formatPeriod(before)}.`,
      ...evidence,
    };
  }
  if (previous) return { ...from(previous, 'del F29'), ...evidence };
  if (!wasUsed && (credit || paysNoVat(situation))) return { value: 0, how: 'No lo ha usado en sus últimos F29.' };

  const unlikely = !wasUsed && line !== f29.carriedIn && !ticked?.[closing.code];
  const how = `Sale del código ${closing.code} del F29 de ${formatPeriod(before)}${indexed}.`;
  return {
    ...(ticked ? from({ codes: ticked }, 'del borrador revisado') : { value: null, how }),
    asked: true,
    unlikely,
  };
}

/** The balances that continue those of the month before. */
export function fillCarried(figures: Figures, situation: Situation): void {
  const credit = creditBroughtIn(situation);
  for (const line of CARRIED) {
    const figure = broughtIn(line, credit, situation);
    const how = `${figure.how} Falta la UTM de ${formatPeriod(lackingUtm(situation))}.`;
    figures.set(
      line.code,
      figure.value && awaitsUtm(line, situation) ? { ...figure, value: null, asked: false, how } : figure,
    );
  }
}

export function carriedRemarks(situation: Situation): Remark[] {
  const { facts, month } = situation;
  const credit = creditBroughtIn(situation);
  const before = formatPeriod(addMonths(month.period, -1));
  if (!credit) return [];
  if (!credit.previous)
    return [
      warning(
        'previous-return',
        `El F29 de ${before} no se ha presentado`,
        'El remanente se calculó con los registros de ese mes. Preséntalo antes que este.',
      ),
    ];
  const declared = valueIn(credit.previous, f29.carriedOut);
  const asDeclared = indexCarriedCredit(declared, month.period, facts.parameters);
  const amount = aboveCarriedTolerance(asDeclared - credit.allowed, month.period, facts.parameters);
  const message =
    `El F29 de ${before} declara ${formatPesos(declared)} de remanente, que reajustados son ${formatPesos(asDeclared)}. ` +
    `Los registros respaldan ${formatPesos(credit.allowed)}, y eso usa el borrador. La evaluación dice qué meses rectificar.`;
  return amount > 0
    ? [{ key: 'carried-credit', kind: 'left-out', title: 'Remanente sin respaldo', amount, message }]
    : [];
}

const WHY_NOT_REPLAYED: Record<Month['f29'], string> = {
  missing: 'no se presentó, y faltan los registros de ese mes',
  filed: 'no se pudo leer bien',
  unknown: 'no está cargado',
  'not-required': 'no era obligatorio',
};

export function missingForCarried(situation: Situation, form: FilledForm): MissingRecord[] {
  const { facts, month } = situation;
  const isAsked = ({ code }: Line) => form.figures.get(code)?.asked;
  const [utm, before] = [lackingUtm(situation), addMonths(month.period, -1)];
  const missing: MissingRecord[] = [];
  if (CARRIED.some((line) => form.isBlank(line) && !isAsked(line)))
    missing.push({
      input: 'utm',
      period: utm,
      message: `Falta la UTM de ${formatPeriod(utm)}, para reajustar el remanente.`,
    });
  if (form.isBlank(f29.carriedIn) && isAsked(f29.carriedIn)) {
    const state = WHY_NOT_REPLAYED[monthAt(facts, before)?.f29 ?? 'unknown'];
    const message = `El F29 de ${formatPeriod(before)} ${state}, así que no se conocen los remanentes. Sube lo que falta, o escríbelos.`;
    missing.push({ input: 'f29', period: before, message });
  }
  return missing;
}
