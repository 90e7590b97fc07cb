import type { Assessment, Payment } from '../../../lib/contracts/assessment.ts';
import type { CorrectionPlan } from '../../../lib/contracts/correction-plan.ts';
import { formatDateLong } from '../../../lib/domain/calendar-date.ts';
import { NOTICE_LABELS } from '../../../lib/domain/notices.ts';
import { isOpen } from '../../../lib/domain/open-finding.ts';
import { formatPeriod } from '../../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../../lib/domain/pesos.ts';
import type { AssessmentReport } from '../../../lib/views/assessment-report.ts';
import { anyCompared, briefPeriods, hasUnquantifiedDebt, openFindings } from '../../../lib/views/figures.ts';
import { groupFindings } from '../../../lib/views/findings.ts';
import {
  type Block,
  blocks,
  list,
  paragraph,
  pesosCell,
  sentences,
  type Table,
  table,
  titled,
} from '../../../lib/views/model.ts';
import { notCheckedSentence } from '../../../lib/views/not-checked.ts';
import { knownCost, knownTotal } from '../../../lib/views/plan-reading.ts';
import { inPlainWords } from '../../tax/index.ts';

// What a taxpayer reads: no "señal" or "exposición", and no list longer than they would go through.

/** The findings are the assessment's, and the costs those of today's plan. */
export type ClientReport = AssessmentReport & { plan: CorrectionPlan };

const MOST_ITEMS = 8;

const capped = <Item>(items: Item[], forTheRest: (rest: Item[]) => Item): Item[] =>
  items.length > MOST_ITEMS ? [...items.slice(0, MOST_ITEMS - 1), forTheRest(items.slice(MOST_ITEMS - 1))] : items;

interface Due {
  concept: string;
  when: string;
  /** Null is unknown. */
  amount: number | null;
}

const sumOf = (dues: Due[]): number => dues.reduce((sum, { amount }) => sum + (amount ?? 0), 0);

/** A sum of 0 says nothing where a part is unknown. */
const sumKnown = (dues: Due[]): number | null => sumOf(dues) || (dues.some(({ amount }) => amount === null) ? null : 0);

/** One whose giro is overdue is already among the debts. */
const postponed = ({ payments }: Assessment, state: Payment['state']): Payment[] =>
  payments.filter((payment) => payment.state === state && !payment.giro?.overdue);

/** All that the plan asks to be paid. */
function duesOf({ assessment, plan }: ClientReport): Due[] {
  const when = 'Cuanto antes';
  const returns = plan.returns.map((step) => ({
    concept: `${step.kind === 'original' ? 'Presentar' : 'Corregir'} la declaración de ${formatPeriod(step.period)}${step.refund > 0 ? `, y pedir que le devuelvan ${formatPesos(step.refund)}` : ''}`,
    when,
    amount: knownCost(step),
  }));
  const yearly = [...plan.debts, ...plan.alsoPaid].filter(({ tax, prescribed }) => tax === 'income' && !prescribed);
  const years = [...new Set(yearly.map(({ period }) => period))].map((year) => ({
    concept: `Corregir la declaración de renta de ${year}`,
    when,
    amount: yearly.reduce((sum, { period, charges }) => sum + (period === year ? charges.total : 0), 0),
  }));
  const apart = (knownTotal(plan) ?? 0) - sumOf(returns) - sumOf(years);
  return [
    ...capped(returns, (rest) => ({
      concept: `Otras ${rest.length} declaraciones`,
      when,
      amount: sumKnown(rest),
    })),
    ...years,
    ...(apart > 0
      ? [{ concept: 'Multas y deudas que se pagan aparte de esas declaraciones', when, amount: apart }]
      : []),
    ...postponed(assessment, 'not-due').map(({ period, dueOn, amount }) => ({
      concept: `IVA postergado de ${formatPeriod(period)}`,
      when: `Hasta el ${formatDateLong(dueOn)}`,
      amount,
    })),
  ];
}

/** Whether the plan's cost is only a floor. */
export const mayCostMore = ({ assessment, plan }: Pick<ClientReport, 'assessment' | 'plan'>): boolean =>
  hasUnquantifiedDebt(assessment) || plan.returns.some(({ complete }) => !complete);

function headlineOf(report: ClientReport, total: number): string {
  const { assessment } = report;
  if (total > 0) return `El total a pagar es de ${mayCostMore(report) ? 'al menos ' : ''}${formatPesos(total)}.`;
  if (mayCostMore(report)) return 'Hay algo que regularizar, y aún no podemos calcular cuánto cuesta.';
  if (!anyCompared(assessment) || assessment.level === 'unknown')
    return 'Faltan antecedentes para saber si tiene algo que pagar.';
  if (openFindings(assessment, 'determined').length > 0)
    return 'Hay diferencias que corregir antes de que generen una deuda.';
  if (openFindings(assessment, 'contingent').length > 0) return 'Hay documentos que aclarar.';
  return 'No encontramos deudas en lo que revisamos.';
}

/** Whatever qualifies the headline, to stand right under it. */
function caveatsOf(report: ClientReport, total: number): string[] {
  const { assessment, plan } = report;
  const { overall, overstatedCarryForward } = assessment.exposure;
  const uncompared = assessment.coverage.filter(({ reconciled }) => !reconciled).map(({ period }) => period);
  const unconfirmed = postponed(assessment, 'unconfirmed').reduce((sum, { amount }) => sum + amount, 0);
  const { voluntary, audit, provisional } = plan.cost;
  const refund = plan.returns.reduce((sum, step) => sum + step.refund, 0);
  return [
    voluntary.total > 0 &&
      `Es una estimación para un pago hoy, ${formatDateLong(plan.paidOn)}, con reajuste, intereses y multas, que crecen mientras no se pague. El monto definitivo lo determina el SII.`,
    audit.total > voluntary.total &&
      `Si el SII lo detecta antes, la multa lo sube en ${formatPesos(audit.total - voluntary.total)}.`,
    total > 0 && mayCostMore(report) && 'Puede subir, porque faltan antecedentes.',
    voluntary.total > 0 && provisional && 'Puede variar, porque falta un indicador oficial reciente.',
    refund > 0 && `Después podrá pedir la devolución de ${formatPesos(refund)}, que pagó en otro mes.`,
    overall.contingent.total > 0 &&
      `Aparte, el SII podría cobrar ${formatPesos(overall.contingent.total)} si no se aclara lo que indicamos abajo.`,
    overstatedCarryForward > 0 &&
      `Su saldo a favor es ${formatPesos(overstatedCarryForward)} menor que el declarado, y esa diferencia será deuda si lo usa.`,
    unconfirmed > 0 &&
      `No incluimos ${formatPesos(unconfirmed)} de IVA postergado ya vencido, cuyo pago no nos consta: por favor, confírmelo.`,
    uncompared.length > 0 && `Por faltar antecedentes, no pudimos comparar ${briefPeriods(uncompared)}.`,
    notCheckedSentence(assessment),
  ].flatMap((caveat) => caveat || []);
}

const duesTable = (dues: Due[]): Table =>
  table(
    'Qué pagar',
    [...dues, { concept: 'Total', when: '', amount: sumKnown(dues) }],
    [
      { title: 'Concepto', width: 55, cell: ({ concept }) => concept },
      { title: 'Cuándo', width: 30, cell: ({ when }) => when },
      {
        title: 'Monto',
        width: 15,
        numeric: true,
        cell: ({ amount }) => (amount === 0 ? 'Sin pago' : pesosCell(amount, 'Por calcular')),
      },
    ],
    { isTotal: ({ when }) => !when },
  );

const CLASS_WORDS = { determined: 'Regularizar', contingent: 'Aclarar', signal: 'Revisar; no es deuda' };

function foundTable({ findings }: Assessment): Table {
  const rows = groupFindings(findings.filter(isOpen)).map((group) => ({
    situation: inPlainWords(group[0]),
    months: briefPeriods(group.map(({ period }) => period)) || 'Varios',
    what: CLASS_WORDS[group[0].class],
  }));
  const others = (rest: typeof rows) => ({
    situation: `Otras ${rest.length} situaciones, que veremos con usted.`,
    months: '',
    what: '',
  });
  return table('Qué encontramos', capped(rows, others), [
    { title: 'Situación', width: 70, cell: ({ situation }) => situation },
    { title: 'Meses', width: 26, cell: ({ months }) => months },
    { title: 'Qué corresponde', width: 22, cell: ({ what }) => what },
  ]);
}

/** What the taxpayer has to do, in order. */
function stepsOf({ assessment, notices, plan }: ClientReport): string[] {
  const answers = (notices?.notices ?? [])
    .filter(({ pending }) => pending)
    .map(({ kind, date, dueOn }) =>
      sentences(
        `Atender lo que el SII le comunicó el ${formatDateLong(date)} (${NOTICE_LABELS[kind].toLowerCase()}).`,
        dueOn && `Plazo: ${formatDateLong(dueOn)}.`,
      ),
    );
  const onRequest = plan.returns.filter(({ notOnline }) => notOnline).map(({ period }) => period);
  const unconfirmed = postponed(assessment, 'unconfirmed').map(({ period }) => period);
  return [
    ...capped(answers, (rest) => `Atender otras ${rest.length} comunicaciones del SII.`),
    plan.returns.length > 0 &&
      sentences(
        'Autorizarnos a presentar las declaraciones indicadas, en ese orden, y pagarlas.',
        onRequest.length > 0 && `Hay que hacer una solicitud al SII por ${briefPeriods(onRequest)}.`,
      ),
    plan.otherSteps.length > 0 && 'Regularizar con nosotros lo que no se resuelve con una declaración mensual.',
    postponed(assessment, 'not-due').length > 0 && 'Pagar el IVA postergado dentro de su plazo.',
    unconfirmed.length > 0 && `Confirmarnos que pagó el IVA postergado de ${briefPeriods(unconfirmed)}.`,
    openFindings(assessment, 'contingent').length > 0 &&
      'Reunir los respaldos de lo que hay que aclarar, y revisarlos con nosotros.',
    (hasUnquantifiedDebt(assessment) || assessment.coverage.some(({ reconciled }) => !reconciled)) &&
      'Completar con nosotros los antecedentes de los meses que no se pudieron revisar.',
  ].filter((step) => step !== false);
}

function scopeOf({ coverage, findings }: Assessment): string {
  const compared = briefPeriods(coverage.filter(({ reconciled }) => reconciled).map(({ period }) => period));
  const explained = findings.filter((finding) => finding.explained).length;
  return sentences(
    compared && `Comparamos sus registros de compras y ventas con sus declaraciones mensuales de ${compared}.`,
    explained > 0 &&
      `Dejamos fuera ${formatCount(explained, 'diferencia que tiene', 'diferencias que tienen')} explicación.`,
    'Este informe no cubre otros meses, su contabilidad ni los documentos en papel.',
  );
}

export function clientLetter(report: ClientReport): { headline: string; body: Block[]; closing: Block[] } {
  const { assessment } = report;
  const dues = duesOf(report);
  const total = sumOf(dues);
  return {
    headline: headlineOf(report, total),
    body: blocks(
      list('', caveatsOf(report, total)),
      ...(dues.length > 0 ? titled('Qué pagar', [duesTable(dues)]) : []),
      ...titled('Qué encontramos', blocks(foundTable(assessment))),
      { kind: 'list', title: 'El plan', items: stepsOf(report), ordered: true },
    ),
    closing: titled('Qué revisamos', [paragraph(scopeOf(assessment))]),
  };
}
