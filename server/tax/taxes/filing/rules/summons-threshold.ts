import type { Evidence } from '../../../../../lib/contracts/finding.ts';
import { periodOf } from '../../../../../lib/domain/calendar-date.ts';
import { addMonths, formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatInteger, formatPesos } from '../../../../../lib/domain/pesos.ts';
import { listed } from '../../../engine/evidence/evidence.ts';
import type { Facts } from '../../../engine/facts/facts.ts';
import type { Month } from '../../../engine/facts/month.ts';
import { utmOf } from '../../../engine/parameters/parameters.ts';
import { lacksOf } from '../../../engine/rules/inputs.ts';
import {
  type Draft,
  flagged,
  NOT_APPLICABLE,
  type ReplayRule,
  resultOf,
  type Verdict,
} from '../../../engine/rules/rule.ts';
import { eachMonth, formatMonths } from '../../../engine/rules/scopes.ts';
import { sum } from '../../../rounding.ts';
import type { Replays, Step } from '../../iva/replay/replay.ts';

const THRESHOLD_UTM = 2000;
const WINDOW_MONTHS = 36;
const MISSING_IN_A_ROW = 6;

const noteOn = ({ period }: Month, text: string, amount?: number): Evidence => ({
  kind: 'note',
  file: 'Recálculo mes a mes',
  line: null,
  period,
  text,
  ...(amount === undefined ? {} : { amount }),
});

const verdictOn = (months: readonly Month[], finding: Draft): Verdict => ({
  ...flagged(finding),
  periods: months.map(({ period }) => period),
});

function largeDifferences({ asOf, parameters }: Facts, replays: Replays): Verdict[] {
  const since = addMonths(periodOf(asOf), -WINDOW_MONTHS);
  const owingIn = (steps: readonly Step[]) => {
    const owing = steps.flatMap(({ month, figures }) =>
      figures?.tax && month.period >= since && !month.prescribed ? { month, tax: figures.tax } : [],
    );
    return { owing, tax: sum(owing, ({ tax }) => tax) };
  };
  const [first, second] = [owingIn(replays.determined), owingIn(replays.contingent)];
  const { owing, tax } = second.tax > first.tax ? second : first;
  const threshold = THRESHOLD_UTM * utmOf(periodOf(asOf), { tables: parameters.tables });
  if (tax <= threshold) return [];
  const finding: Draft = {
    period: null,
    subject: 'amount',
    amount: 0,
    message:
      `En los últimos ${WINDOW_MONTHS} meses, el impuesto determinado (${formatPesos(first.tax)}) y el contingente ` +
      `(${formatPesos(tax - first.tax)}) superan juntos las ${formatInteger(THRESHOLD_UTM)} UTM ` +
      `(${formatPesos(threshold)}) desde las que el SII puede citar al contribuyente.`,
    facts: [tax],
    evidence: listed(
      owing.map((each) => noteOn(each.month, `Impuesto de ${formatPeriod(each.month.period)}`, each.tax)),
    ),
  };
  return [
    verdictOn(
      owing.map(({ month }) => month),
      finding,
    ),
  ];
}

function longSilences(steps: readonly Step[]): Verdict[] {
  const runs: Month[][] = [[]];
  for (const { month, adjustment } of steps)
    if (month.f29 === 'missing' && !adjustment.absence) runs.at(-1)?.push(month);
    else runs.push([]);
  return runs
    .filter((run) => run.length >= MISSING_IN_A_ROW)
    .map((run) =>
      verdictOn(run, {
        period: null,
        subject: `missing:${run[0]?.period}`,
        amount: 0,
        message:
          `Faltan ${run.length} F29 seguidos, de ${formatMonths(run)}. Desde el sexto, el SII puede presumir el ` +
          'término de giro.',
        facts: [run.length],
        evidence: listed(run.map((month) => noteOn(month, `F29 de ${formatPeriod(month.period)} no presentado`))),
      }),
    );
}

export const summonsThreshold: ReplayRule = {
  id: 'summons-threshold',
  title: 'Causal de citación o de término de giro',
  class: 'signal',
  area: 'declaraciones',
  description: 'El impuesto determinado más el contingente supera 2.000 UTM en 36 meses, o faltan seis F29 seguidos.',
  basis: 'Código Tributario arts. 59 bis y 69',
  innocentCauses: ['Las diferencias están en un convenio de pago.'],
  nextStep: 'Avisa hoy al cliente y regulariza los períodos antes de que el SII lo cite.',
  gravity: 0.15,
  checkReplays: (facts, replays) => [
    ...eachMonth(facts, ({ period, exemptFromFiling }) =>
      exemptFromFiling ? NOT_APPLICABLE : resultOf([], lacksOf(period, ['sales', 'purchases', 'declared'], facts)),
    ),
    ...largeDifferences(facts, replays),
    ...longSilences(replays.determined),
  ],
};
