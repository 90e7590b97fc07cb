import type { Assessment } from '../../lib/contracts/assessment.ts';
import type { Evidence, Finding } from '../../lib/contracts/finding.ts';
import { exposureByTax } from '../../lib/contracts/known-exposure.ts';
import type { ObligationStatus } from '../../lib/contracts/obligations.ts';
import { formatCodeValue } from '../../lib/domain/assessment-labels.ts';
import { formatDate, formatDateLong } from '../../lib/domain/calendar-date.ts';
import { documentTypeName } from '../../lib/domain/document-types.ts';
import { CLASS_LABELS } from '../../lib/domain/finding-labels.ts';
import { OBLIGATION_LABELS, OBLIGATION_STATE_LABELS } from '../../lib/domain/obligations.ts';
import { formatPeriod, formatPeriodShort } from '../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../lib/domain/pesos.ts';
import { SCORE_DISCLAIMER } from '../../lib/domain/risk-level.ts';
import { formatRut } from '../../lib/domain/rut.ts';
import { TAX_LABELS } from '../../lib/domain/taxes.ts';
import { formatObligationDate, obligationLines } from '../../lib/views/obligation-lines.ts';
import { describeReturns, FILING_LABELS, RETURN_AMOUNTS, returnsAlone } from '../../lib/views/returns-wording.ts';
import { evidencePlace, provisionalNotice } from '../reports/narrative/caveats.ts';
import { conclusionOf } from '../reports/narrative/conclusion.ts';
import {
  CHARGE_PARTS,
  formatCoverage,
  formatFindingAmount,
  formatKnownPesos,
  formatLevel,
  headlineFigures,
} from '../reports/narrative/figures.ts';
import { briefPeriods, type FindingGroup, groupFindings } from '../reports/narrative/finding-groups.ts';
import { planLines } from './plan-text.ts';
import { aligned, bulleted, section, wrap } from './terminal-text.ts';

const FINDINGS_PER_RULE = 12;
const EVIDENCE_PER_FINDING = 4;

function exposureLines(assessment: Assessment): string[] {
  const { determined, contingent, audit } = assessment.exposure.overall;
  const figures = headlineFigures(assessment);
  const known = (total: number | null, amount: number) => formatKnownPesos(total === null ? null : amount);
  return aligned([
    ['', 'Determinada', 'Contingente'],
    ...CHARGE_PARTS.map(([part, title]) => [
      title,
      known(figures.determined, determined[part]),
      known(figures.contingent, contingent[part]),
    ]),
    [],
    ...exposureByTax(assessment.exposure).map((tax) => [
      tax.label,
      ...[tax.determined, tax.contingent].map(({ total }) => (total > 0 ? formatPesos(total) : '—')),
    ]),
    ['Si lo detecta una fiscalización', known(figures.determined, audit.total)],
    ['Remanente sobrestimado, aparte', formatKnownPesos(figures.overstatedCarryForward)],
  ]);
}

const obligationText = (line: ObligationStatus): string[] => [
  `  ${OBLIGATION_LABELS[line.obligation]}: ${OBLIGATION_STATE_LABELS[line.state]} · ${formatObligationDate(line)}`,
  ...wrap(`${line.summary} ${line.toCheck ?? ''}`, 4),
];

const table = (header: string[], rows: string[][]): string[] => (rows.length > 0 ? aligned([header, ...rows]) : []);

const debtLines = ({ debts }: Assessment): string[] =>
  table(
    ['Deuda', ...CHARGE_PARTS.map(([, title]) => title)],
    debts.map(({ period, tax, charges, prescribed, class: debtClass }) => [
      `${formatPeriodShort(period)} ${TAX_LABELS[tax]}${prescribed ? ' (prescrita)' : debtClass === 'contingent' ? ' (contingente)' : ''}`,
      ...CHARGE_PARTS.map(([part]) => formatPesos(charges[part])),
    ]),
  );

const postponedLines = ({ payments }: Assessment): string[] =>
  table(
    ['Período', 'Monto', 'Se paga hasta el', 'Estado'],
    payments.map(({ period, amount, dueOn, state, giro }) => [
      formatPeriodShort(period),
      formatPesos(amount),
      formatDate(dueOn),
      giro?.overdue
        ? 'giro vencido, entre las deudas'
        : { 'not-due': 'aún no vence', unconfirmed: 'pago sin confirmar', paid: 'pagado' }[state],
    ]),
  );

function returnsLines(assessment: Assessment): string[] {
  const summary = returnsAlone(assessment);
  if (!summary) return [];
  const months = summary.months.map((month) => [
    `${formatPeriodShort(month.period)} ${FILING_LABELS[month.filing]}`,
    ...RETURN_AMOUNTS.map(([amount]) => (month[amount] === null ? '?' : formatPesos(month[amount]))),
  ]);
  return [
    ...describeReturns(summary).flatMap(([topic, text]) => wrap(`${topic}: ${text}`, 2)),
    '',
    ...table(['Período', ...RETURN_AMOUNTS.map(([, title]) => title)], months),
  ];
}

const uncheckedLines = ({ unchecked }: Assessment): string[] =>
  unchecked.flatMap(({ code, label, amount, periods }) =>
    wrap(`- ${label} (código ${code}): ${formatPesos(amount)}, ${briefPeriods(periods)}`, 2),
  );

function evidenceText(item: Evidence): string {
  if (item.kind === 'note') return item.text;
  if (item.kind === 'f29-code') return `F29, código ${item.code}: ${formatCodeValue(item)}`;
  return `${documentTypeName(item.type)} ${item.folio} del ${formatDate(item.date)}, ${item.name} ${formatRut(item.rut)}, IVA ${formatPesos(item.vat)}`;
}

function findingLines(finding: Finding): string[] {
  const facts = [
    finding.period ? formatPeriod(finding.period) : 'varios meses',
    formatFindingAmount(finding),
    finding.prescribed && 'prescrito',
  ];
  const evidence = finding.evidence.slice(0, EVIDENCE_PER_FINDING);
  const rest = finding.evidenceCount - evidence.length;
  return [
    `    ${facts.filter(Boolean).join(' · ')}`,
    ...wrap(finding.message, 6),
    ...evidence.flatMap((item) => wrap(`- ${evidenceText(item)} (${evidencePlace(item)})`, 8)),
    ...(rest > 0 ? [`        y ${formatCount(rest, 'respaldo')} más`] : []),
  ];
}

function groupLines(group: FindingGroup): string[] {
  const [first] = group;
  const rest = group.length - FINDINGS_PER_RULE;
  return [
    '',
    `  [${CLASS_LABELS[first.class]}] ${first.title}`,
    ...group.slice(0, FINDINGS_PER_RULE).flatMap(findingLines),
    ...(rest > 0 ? [`    Y ${formatCount(rest, 'hallazgo')} más de esta regla: --json los trae todos.`] : []),
    ...wrap(`Qué hacer: ${first.nextStep}`, 4),
    ...(first.innocentCauses.length > 0 ? wrap(`Puede deberse a: ${first.innocentCauses.join(' ')}`, 4) : []),
    ...wrap(`Base legal: ${first.basis}`, 4),
  ];
}

/** The assessment as a report for a terminal. */
export function assessmentText(assessment: Assessment, name: string | null): string {
  const { headline, detail } = conclusionOf(assessment);
  const provisional = provisionalNotice(assessment);
  const lacking = assessment.missing.map(({ title, periods }) =>
    [title, briefPeriods(periods, 8)].filter(Boolean).join(': '),
  );
  const lines = [
    ...wrap(
      [name, `RUT ${formatRut(assessment.rut)}`, `corte al ${formatDateLong(assessment.asOf)}`]
        .filter(Boolean)
        .join(' · '),
    ),
    `Nivel de riesgo: ${formatLevel(assessment)} · ${formatCoverage(assessment)} · ${formatCount(assessment.documents, 'documento')}`,
    '',
    provisional ? `${headline} (provisional)` : headline,
    ...wrap(detail),
    ...(provisional ? wrap(provisional) : []),
    ...section('Obligaciones', obligationLines(assessment, null).flatMap(obligationText)),
    ...section('Exposición', exposureLines(assessment)),
    ...section('Deudas', debtLines(assessment)),
    ...section('IVA postergado', postponedLines(assessment)),
    ...section('Lo declarado', returnsLines(assessment)),
    ...section('Declarado y sin revisar', uncheckedLines(assessment)),
    ...section('Avisos', bulleted(assessment.notices)),
    ...section('Hallazgos', groupFindings(assessment.findings).flatMap(groupLines).slice(1)),
    ...section('Cómo regularizar', planLines(assessment.corrections)),
    ...section('Qué falta', bulleted(lacking)),
    '',
    ...wrap(`${SCORE_DISCLAIMER} Versión de las reglas: ${assessment.rulesVersion}.`),
  ];
  return `${lines.join('\n')}\n`;
}
