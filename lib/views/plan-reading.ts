import type { CorrectionPlan, FiledStep, Waiver } from '../contracts/correction-plan.ts';
import type { Corrections, PlannedReturn } from '../contracts/corrections.ts';
import { formatDate } from '../domain/calendar-date.ts';
import { formatPeriod } from '../domain/period.ts';
import { formatCount, formatPesos } from '../domain/pesos.ts';

// What screens, reports and the command line all say of a correction plan.

export const nothingToCorrect = ({ monthsCompared }: CorrectionPlan): string =>
  monthsCompared > 0
    ? `No hay declaraciones que rectificar en ${monthsCompared === 1 ? 'el único mes comparado' : `los ${monthsCompared} meses comparados`}.`
    : 'Ningún mes tiene sus registros y su F29, así que aún no se sabe si hay algo que rectificar.';

export const PLAN_DISCLAIMER =
  'Presenta las declaraciones en este orden, porque cada una parte del remanente de la anterior. Durante una fiscalización no se rectifica por internet. Sereno no declara ni paga nada en el SII.';

export const stepTitle = ({ kind, period }: Pick<PlannedReturn, 'kind' | 'period'>): string =>
  `${kind === 'original' ? 'Presentar' : 'Rectificar'} el F29 de ${formatPeriod(period)}`;

export const filedStepNote = ({ filedOn }: FiledStep): string =>
  `Hecho: ya está cargada la declaración${filedOn ? ` del ${formatDate(filedOn)}` : ''}.`;

export const countSteps = ({ returns, otherSteps }: Corrections): string =>
  [
    returns.length > 0 && `${formatCount(returns.length, 'declaración', 'declaraciones')} por presentar`,
    otherSteps.length > 0 && `${formatCount(otherSteps.length, 'trámite')} aparte`,
  ]
    .filter(Boolean)
    .join(' y ');

/** Null where a return with no debt is too incomplete for that to mean that it pays nothing. */
export function knownCost({ charges, addedTax, addedSurcharges, complete }: PlannedReturn): number | null {
  const total = charges.total + addedTax + addedSurcharges;
  return total > 0 || complete ? total : null;
}

export const knownTotal = ({ cost: { voluntary }, returns, monthsCompared }: CorrectionPlan): number | null =>
  voluntary.total > 0 || (monthsCompared > 0 && returns.every(({ complete }) => complete)) ? voluntary.total : null;

/** All that is to be known of a return beside its codes and its cost. */
export const stepNotes = ({
  kind,
  findingIds,
  charges,
  addedTax,
  addedSurcharges,
  refund,
  notOnline,
  notes,
  unknown,
  prescribesOn,
}: PlannedReturn): string[] =>
  [
    kind === 'correction' &&
      findingIds.length === 0 &&
      charges.tax > 0 &&
      'El impuesto nace aquí, al bajar el remanente de los meses anteriores.',
    ...notes,
    unknown.length > 0 &&
      `Códigos sin datos: ${unknown.slice(0, 8).join(', ')}${unknown.length > 8 ? ' y otros' : ''}.`,
    addedTax > 0 &&
      `Incluye ${formatPesos(addedTax)} de otros impuestos del mes, como el PPM${addedSurcharges > 0 ? `, y ${formatPesos(addedSurcharges)} de sus recargos` : ''}.`,
    refund > 0 && `Quita el débito que era de un mes anterior: pide la devolución de ${formatPesos(refund)}.`,
    notOnline ? `No se puede hacer por internet. ${notOnline}` : 'Se puede presentar por internet.',
    `Prescribe después del ${formatDate(prescribesOn)}.`,
  ].filter((note) => note !== false);

export interface CostOption {
  title: string;
  note: string;
  total: number;
}

const waived = ({ interest, fines }: Waiver): string =>
  `${interest}% de los intereses y ${fines}% de las multas`.replaceAll('.', ',');

/** The ways of paying, beside paying on the chosen day in full. */
export function costOptions({ cost, waiver, returns }: CorrectionPlan): CostOption[] {
  const { voluntary, audit, waiting, scale } = cost;
  const refund = returns.reduce((sum, step) => sum + step.refund, 0);
  const condoned = { title: 'Con la condonación que supones', note: `${waived(waiver)}.`, total: cost.waived.total };
  const net = {
    title: 'Costo neto',
    note: `Una vez devueltos los ${formatPesos(refund)} que se pagaron en otro mes.`,
    total: Math.max(0, voluntary.total - refund),
  };
  const scaled = {
    title: 'Con la condonación máxima del SII',
    note: 'Para deudas de hasta 24 meses pagadas al contado. Es la escala que una fuente secundaria da para el F22: la del F29 podría ser otra, y no todos acceden. No la prometas.',
  };
  return [
    ...(refund > 0 ? [net] : []),
    ...(waiver.interest + waiver.fines > 0 ? [condoned] : []),
    ...(scale === null ? [] : [{ ...scaled, total: scale }]),
    ...waiting.map(({ months, on, charges }) => ({
      title: `Si espera ${formatCount(months, 'mes', 'meses')}`,
      note: `Al ${formatDate(on)}, con las últimas tasas conocidas.`,
      total: charges.total,
    })),
    { title: 'Si lo detecta una fiscalización', note: 'En la misma fecha, con la multa mayor.', total: audit.total },
  ];
}

export function reliefTerms({ cost: { relief } }: CorrectionPlan): { caveat: string; options: CostOption[] } | null {
  if (!relief) return null;
  const { cash, agreement, until, covered } = relief;
  return {
    caveat:
      `Son máximos, tomados de fuentes secundarias. Se piden en Tesorería hasta el ${formatDate(until)}, para personas y mipymes, y podrían cubrir ` +
      `${formatPesos(covered.total)} de este plan. No está claro si alcanzan a un impuesto antiguo que se rectifica ahora.`,
    options: [
      { title: 'Al contado', note: `Condona hasta ${waived(cash.waiver)}.`, total: cash.total },
      {
        title: 'Con convenio',
        note: `Condona hasta ${waived(agreement.waiver)}. Pie de ${formatPesos(agreement.downPayment)}, y hasta ${agreement.mostInstalments} cuotas.`,
        total: agreement.total,
      },
    ],
  };
}

/** What the total holds beyond the plan's debts. */
export function describeAdded({ returns, alsoPaid }: CorrectionPlan): string | null {
  const monthly = returns.reduce((sum, { addedTax, addedSurcharges }) => sum + addedTax + addedSurcharges, 0);
  const yearly = alsoPaid.reduce((sum, { charges, prescribed }) => sum + (prescribed ? 0 : charges.total), 0);
  const parts = [
    monthly > 0 && `${formatPesos(monthly)} de otros impuestos de las nuevas declaraciones, como el PPM`,
    yearly > 0 && `${formatPesos(yearly)} del reajuste que paga el F22 rectificado (código 39)`,
  ].filter(Boolean);
  return parts.length > 0 ? `Además de las deudas, incluye ${parts.join(', y ')}, con sus recargos.` : null;
}

/** Why the cost may not be the whole story. */
export function costCaveats({ cost, returns }: CorrectionPlan): string[] {
  return [
    cost.provisional &&
      'Es provisional: para esa fecha aún no hay IPC, UTM o tasa de interés, y se usaron los últimos conocidos.',
    returns.some(({ complete }) => !complete) && 'Hay declaraciones incompletas, así que el costo puede subir.',
  ].filter((caveat) => caveat !== false);
}
