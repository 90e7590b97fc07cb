import type { Content } from 'pdfmake/interfaces.js';
import type { Assessment } from '../../../lib/contracts/assessment.ts';
import { formatDateLong } from '../../../lib/domain/calendar-date.ts';
import { isOpen } from '../../../lib/domain/open-finding.ts';
import { formatPeriod, formatPeriodRuns } from '../../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../../lib/domain/pesos.ts';
import { TAX_LABELS } from '../../../lib/domain/taxes.ts';
import { notCheckedOf, notCheckedSentence } from '../../../lib/views/not-checked.ts';
import { inPlainWords } from '../../tax/engine/index.ts';
import type { AssessmentReport } from '../assessment-report.ts';
import { conclusionOf } from '../narrative/conclusion.ts';
import { briefPeriods, groupFindings } from '../narrative/finding-groups.ts';
import { bullets, footnote, paragraph, subheading } from '../pdf/blocks.ts';
import { dataTable } from '../pdf/table.ts';
import { COLOR } from '../pdf/theme.ts';
import { clientPlan } from './client-plan.ts';

const CLASS_WORDS = { determined: 'Regularizar', contingent: 'Aclarar', signal: 'Revisar; no es deuda' };

const titled = (title: string, content: Content[]): Content[] =>
  content.length > 0 ? [subheading(title), ...content] : [];

function conclusion(assessment: Assessment): Content[] {
  const { headline, detail } = conclusionOf(assessment);
  return [
    { text: headline, bold: true, fontSize: 14, color: COLOR.deep, margin: [0, 0, 0, 4] },
    // What was not checked has a section of its own.
    paragraph(detail.replace(notCheckedSentence(assessment) ?? '', '')),
  ];
}

function whatWeFound({ findings }: Assessment): Content[] {
  const rows = groupFindings(findings.filter(isOpen)).map((group) => [
    inPlainWords(group[0]),
    briefPeriods(group.map(({ period }) => period)) || 'Varios',
    CLASS_WORDS[group[0].class],
  ]);
  const columns = [
    { title: 'Situación', weight: 7 },
    { title: 'Meses', weight: 2.6 },
    { title: 'Qué corresponde', weight: 2.2 },
  ];
  return rows.length > 0 ? [dataTable(columns, rows, { fontSize: 8.5 })] : [];
}

function whatToPay({ exposure, debts, asOf }: Assessment): Content[] {
  const { determined, audit } = exposure.overall;
  if (determined.total === 0) return [];
  const amounts = ({ tax, total }: typeof determined) => [tax, total - tax, total].map(formatPesos);
  const rows = debts
    .filter((debt) => debt.class === 'determined' && !debt.prescribed && debt.charges.total > 0)
    .map(({ period, tax, charges }) => [formatPeriod(period), TAX_LABELS[tax], ...amounts(charges)]);
  const columns = [
    { title: 'Mes', weight: 3 },
    { title: 'Concepto', weight: 3.6 },
    ...['Impuesto', 'Recargos', 'Total'].map((title) => ({ title, weight: 2.2, right: true })),
  ];
  const notes = [
    `Montos estimados para un pago voluntario el ${formatDateLong(asOf)}, sin condonación. Los recargos son reajuste, intereses y multas, y crecen mientras no se pague.`,
    audit.total > determined.total && `Si el SII lo detecta antes, el total sería de ${formatPesos(audit.total)}.`,
    exposure.provisional && 'Son provisionales, porque falta un indicador oficial reciente.',
    'El monto definitivo lo determina el SII.',
  ];
  return [
    dataTable(columns, [...rows, ['Total', '', ...amounts(determined)]], { total: true, fontSize: 8.5 }),
    footnote(notes.filter(Boolean).join(' ')),
  ];
}

function whatWasNotChecked(assessment: Assessment): Content[] {
  const { coverage, findings } = assessment;
  const months = (reconciled: boolean) =>
    formatPeriodRuns(coverage.filter((month) => month.reconciled === reconciled).map(({ period }) => period));
  const [compared, uncompared] = [months(true), months(false)];
  const explained = findings.filter((finding) => finding.explained).length;
  const scope = [
    compared && `Comparamos sus registros de compras y ventas con sus declaraciones mensuales de ${compared}.`,
    explained > 0 &&
      `Dejamos fuera ${formatCount(explained, 'diferencia que tiene', 'diferencias que tienen')} explicación.`,
    'Este informe no cubre:',
  ];
  const items = [
    compared
      ? `los demás meses${uncompared && `; en particular ${uncompared}, por faltar antecedentes`}`
      : 'la comparación de sus registros con sus declaraciones, por faltar antecedentes',
    ...notCheckedOf(assessment),
    'la contabilidad, los documentos en papel y el impuesto anual a la renta',
  ];
  return [
    paragraph(scope.filter(Boolean).join(' ')),
    bullets(items.map((item) => `${item.charAt(0).toUpperCase()}${item.slice(1)}.`)),
  ];
}

/** The signatures stay with the last section, so that they never stand alone on a page. */
export function clientSections(report: AssessmentReport, signatures: Content): Content[] {
  const { assessment } = report;
  const steps = clientPlan(report).map((text): Content => ({ text, margin: [0, 0, 0, 3] }));
  return [
    ...conclusion(assessment),
    ...titled('Qué encontramos', whatWeFound(assessment)),
    ...titled('Qué pagar', whatToPay(assessment)),
    ...titled('El plan', steps.length > 0 ? [{ ol: steps, markerColor: COLOR.brand, margin: [0, 0, 0, 4] }] : []),
    { unbreakable: true, stack: [...titled('Qué no se revisó', whatWasNotChecked(assessment)), signatures] },
  ];
}
