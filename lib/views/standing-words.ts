import type { RunCurrency } from '../contracts/pipeline.ts';
import type { Covered, ExposureByTax, Filing } from '../contracts/standing.ts';
import { formatDate } from '../domain/calendar-date.ts';
import { describeOutdated } from '../domain/outdated.ts';
import { formatPeriod } from '../domain/period.ts';
import { formatCount } from '../domain/pesos.ts';
import { TAX_LABELS, TAXES } from '../domain/taxes.ts';

export const FILING_LABELS: Record<Filing['state'], string> = {
  filed: 'presentado',
  due: 'pendiente',
  'due-without-payment': 'hasta el 28, si no hay pago',
  overdue: 'vencido',
  unconfirmed: 'por confirmar',
  unknown: 'sin datos',
  'not-required': 'no corresponde',
};

/** A sentence with no full stop. */
export function describeFiling({ state, period, dueOn, overdue }: Filing, today: string): string {
  const form = `F29 de ${formatPeriod(period)}`;
  const day = dueOn === today ? 'hoy' : `el ${formatDate(dueOn ?? today)}`;
  if (state === 'due') return `${form} pendiente: vence ${day}`;
  if (state === 'due-without-payment') return `${form} pendiente: con pago ya venció; sin pago, vence ${day}`;
  if (state === 'unconfirmed') return `${form} por confirmar: venció ${day}, y figuraba sin presentar`;
  if (state !== 'overdue') return `${form}: ${FILING_LABELS[state]}`;
  return `${form} vencido y sin presentar${overdue > 1 ? `, y ${formatCount(overdue - 1, 'anterior', 'anteriores')}` : ''}`;
}

export const describeMonthsSince = ({ monthsSince }: Covered): string =>
  monthsSince === 1 ? 'falta 1 mes' : `faltan ${monthsSince} meses`;

/** What the reader of one run must know if it is not the client's standing of today. */
export function describeCurrency({ whatIf, superseded, outdated }: RunCurrency & { whatIf: boolean }): string | null {
  const sentences = [
    whatIf && 'Simulación a otra fecha de corte: no es la situación de hoy.',
    superseded && 'Hay una evaluación más reciente.',
    outdated.length > 0 && `Evaluación desactualizada: ${describeOutdated(outdated)}.`,
  ];
  return sentences.filter(Boolean).join(' ') || null;
}

/** The parts of a determined total. */
export const splitByTax = (byTax: ExposureByTax): { label: string; amount: number }[] =>
  TAXES.map((tax) => ({ label: TAX_LABELS[tax], amount: byTax[tax] ?? 0 })).filter(({ amount }) => amount !== 0);
