import type { Debt } from '../../../../../lib/contracts/assessment.ts';
import type { Evidence } from '../../../../../lib/contracts/finding.ts';
import { periodOf } from '../../../../../lib/domain/calendar-date.ts';
import { CLASS_LABELS } from '../../../../../lib/domain/finding-labels.ts';
import { addMonths, formatPeriod, type Period } from '../../../../../lib/domain/period.ts';
import { formatInteger, formatPesos } from '../../../../../lib/domain/pesos.ts';
import { TAX_LABELS } from '../../../../../lib/domain/taxes.ts';
import { listed } from '../../../engine/evidence.ts';
import type { Flag } from '../../../engine/finding.ts';
import { flagged, NOT_APPLICABLE, resultOf, type Verdict } from '../../../engine/rule.ts';
import type { Facts } from '../../../facts/facts.ts';
import { eachMonth, formatMonths, lacksOf, type ReviewRule, runsOf } from '../../../facts/scopes.ts';
import { utmOf } from '../../../parameters/parameters.ts';
import { sum } from '../../../rounding.ts';
import { replayOf, type Step } from '../../iva/replay/replay.ts';

const THRESHOLD_UTM = 2000;
const WINDOW_MONTHS = 36;
const MISSING_IN_A_ROW = 6;

const noteOn = ({ period }: { period: Period }, text: string, amount?: number): Evidence => ({
  kind: 'note',
  file: 'Recálculo mes a mes',
  line: null,
  period,
  text,
  ...(amount === undefined ? {} : { amount }),
});

const verdictOn = (months: readonly { period: Period }[], finding: Flag): Verdict => ({
  ...flagged(finding),
  periods: months.map(({ period }) => period),
});

function largeDifferences({ asOf, parameters }: Facts, debts: readonly Debt[]): Verdict[] {
  const since = addMonths(periodOf(asOf), -WINDOW_MONTHS);
  const owing = debts.filter(({ period, prescribed, charges }) => period >= since && !prescribed && charges.tax > 0);
  const tax = sum(owing, ({ charges }) => charges.tax);
  const determined = sum(owing, (debt) => (debt.class === 'determined' ? debt.charges.tax : 0));
  const threshold = THRESHOLD_UTM * utmOf(periodOf(asOf), { tables: parameters.tables });
  if (tax <= threshold) return [];
  const finding: Flag = {
    period: null,
    subject: 'amount',
    amount: 0,
    message:
      `En los últimos ${WINDOW_MONTHS} meses, el impuesto determinado (${formatPesos(determined)}) y el contingente ` +
      `(${formatPesos(tax - determined)}) superan juntos las ${formatInteger(THRESHOLD_UTM)} UTM ` +
      `(${formatPesos(threshold)}) desde las que el SII puede citar al contribuyente.`,
    facts: [tax],
    evidence: listed(
      owing.map((debt) =>
        noteOn(
          debt,
          `${TAX_LABELS[debt.tax]} de ${formatPeriod(debt.period)} (${CLASS_LABELS[debt.class].toLowerCase()})`,
          debt.charges.tax,
        ),
      ),
    ),
  };
  return [verdictOn(owing, finding)];
}

function longSilences(steps: readonly Step[]): Verdict[] {
  return runsOf(steps, (step): step is Step => step.month.f29 === 'missing' && !step.adjustment.absence)
    .map((run) => run.map(({ month }) => month))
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

export const summonsThreshold: ReviewRule = {
  id: 'summons-threshold',
  title: 'Causal de citación o de término de giro',
  class: 'signal',
  area: 'declaraciones',
  description: 'El impuesto determinado más el contingente supera 2.000 UTM en 36 meses, o faltan seis F29 seguidos.',
  forClient: 'Por los montos o las declaraciones pendientes, el SII podría citarle o iniciar el término de su giro.',
  basis: 'Código Tributario arts. 59 bis y 69',
  innocentCauses: ['Las diferencias están en un convenio de pago.'],
  nextStep: 'Avisa hoy al cliente y regulariza los períodos antes de que el SII lo cite.',
  gravity: 0.15,
  review: (facts, review) => [
    ...eachMonth(facts, ({ period, exemptFromFiling }) =>
      exemptFromFiling ? NOT_APPLICABLE : resultOf([], lacksOf(period, ['sales', 'purchases', 'declared'], facts)),
    ),
    ...largeDifferences(facts, review.debts),
    ...longSilences(replayOf(facts, review)),
  ],
};
