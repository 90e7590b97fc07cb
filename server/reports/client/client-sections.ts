import type { Content } from 'pdfmake/interfaces.js';
import type { Assessment } from '../../../lib/contracts/assessment.ts';
import { formatDateLong } from '../../../lib/domain/calendar-date.ts';
import { isOpen } from '../../../lib/domain/open-finding.ts';
import { formatPeriodRuns } from '../../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../../lib/domain/pesos.ts';
import type { AssessmentReport } from '../../../lib/views/assessment-report.ts';
import { conclusionOf } from '../../../lib/views/conclusion.ts';
import { debtsTable } from '../../../lib/views/debts.ts';
import { briefPeriods } from '../../../lib/views/figures.ts';
import { groupFindings } from '../../../lib/views/findings.ts';
import {
  type Block,
  blocks,
  list,
  note,
  paragraph,
  sentences,
  type Table,
  table,
  titled,
} from '../../../lib/views/model.ts';
import { notCheckedOf, notCheckedSentence } from '../../../lib/views/not-checked.ts';
import { inPlainWords } from '../../tax/engine/index.ts';
import { draw } from '../pdf/draw.ts';
import { COLOR } from '../pdf/theme.ts';
import { clientPlan } from './client-plan.ts';

const CLASS_WORDS = { determined: 'Regularizar', contingent: 'Aclarar', signal: 'Revisar; no es deuda' };

const whatWeFound = ({ findings }: Assessment): Table =>
  table('Qué encontramos', groupFindings(findings.filter(isOpen)), [
    { title: 'Situación', width: 70, cell: ([first]) => inPlainWords(first) },
    { title: 'Meses', width: 26, cell: (group) => briefPeriods(group.map(({ period }) => period)) || 'Varios' },
    { title: 'Qué corresponde', width: 22, cell: ([first]) => CLASS_WORDS[first.class] },
  ]);

function whatToPay({ exposure, debts, asOf }: Assessment): Block[] {
  const { determined, audit } = exposure.overall;
  if (determined.total === 0) return [];
  const owed = debts.filter((debt) => debt.class === 'determined' && !debt.prescribed && debt.charges.total > 0);
  const notes = [
    `Montos estimados para un pago voluntario el ${formatDateLong(asOf)}, sin condonación. Los recargos son reajuste, intereses y multas, y crecen mientras no se pague.`,
    audit.total > determined.total && `Si el SII lo detecta antes, el total sería de ${formatPesos(audit.total)}.`,
    exposure.provisional && 'Son provisionales, porque falta un indicador oficial reciente.',
    'El monto definitivo lo determina el SII.',
  ];
  return [debtsTable(owed, { determined }), note(sentences(...notes))];
}

function whatWasNotChecked(assessment: Assessment): Block[] {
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
    list(
      '',
      items.map((item) => `${item.charAt(0).toUpperCase()}${item.slice(1)}.`),
    ),
  ];
}

/** The signatures stay with the last section, so that they never stand alone on a page. */
export function clientSections(report: AssessmentReport, signatures: Content): Content[] {
  const { assessment } = report;
  const plan: Block = { kind: 'list', title: 'El plan', items: clientPlan(report), ordered: true };
  return [
    { text: conclusionOf(assessment).headline, bold: true, fontSize: 14, color: COLOR.deep, margin: [0, 0, 0, 4] },
    ...draw([
      // What was not checked has a section of its own.
      paragraph(conclusionOf(assessment).detail.replace(notCheckedSentence(assessment) ?? '', '')),
      ...titled('Qué encontramos', blocks(whatWeFound(assessment))),
      ...titled('Qué pagar', whatToPay(assessment)),
      ...blocks(plan),
    ]),
    { unbreakable: true, stack: [...draw(titled('Qué no se revisó', whatWasNotChecked(assessment))), signatures] },
  ];
}
