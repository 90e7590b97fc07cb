import type { Assessment } from '../contracts/assessment.ts';
import type { Evidence, Finding } from '../contracts/finding.ts';
import { formatDate } from '../domain/calendar-date.ts';
import { documentTypeName } from '../domain/document-types.ts';
import { AREA_TITLES, CLASS_LABELS, FINDING_CLASSES, type FindingClass } from '../domain/finding-labels.ts';
import { groupBy } from '../domain/group-by.ts';
import { formatPeriodShort } from '../domain/period.ts';
import { formatCount, formatDecimal, formatInteger, formatPesos } from '../domain/pesos.ts';
import { formatRut } from '../domain/rut.ts';
import { formatInstant } from '../domain/santiago-time.ts';
import { briefPeriods, describeUnreviewed } from './figures.ts';
import {
  type Block,
  blocks,
  boxCell,
  type Fact,
  facts,
  note,
  numberCell,
  paragraph,
  pesosCell,
  type RichCell,
  rich,
  type Tone,
  table,
  warning,
} from './model.ts';

export const CLASS_TONES: Record<FindingClass, Tone> = { determined: 'bad', contingent: 'warning', signal: 'muted' };

/** The findings of one rule and class, most pressing first. */
export type FindingGroup = [Finding, ...Finding[]];

/** Determined groups first, then contingent ones, then signals; within a class, in the assessment's own order. */
export function groupFindings(findings: readonly Finding[]): FindingGroup[] {
  const groups = groupBy(findings, (finding) => `${finding.class} ${finding.rule}`);
  return [...groups.values()].sort(([a], [b]) => FINDING_CLASSES.indexOf(a.class) - FINDING_CLASSES.indexOf(b.class));
}

export const sumOfAmounts = (findings: readonly Finding[]): number =>
  findings.reduce((sum, { amount }) => sum + amount, 0);

/** Empty for a signal that is not about pesos. */
export const findingAmount = ({ class: findingClass, amount, quantified }: Finding): RichCell =>
  pesosCell(findingClass === 'signal' && amount === 0 ? undefined : quantified ? amount : null, 'Sin cuantificar');

/** The most that each list may show, so that all together stay within a budget and short lists stay whole. */
export function fairShare(sizes: readonly number[], budget: number): number {
  const shown = (share: number) => sizes.reduce((sum, size) => sum + Math.min(size, share), 0);
  if (shown(budget) <= budget && sizes.every((size) => size <= budget)) return budget;
  let share = Math.max(1, Math.floor(budget / sizes.length));
  while (share < budget && shown(share + 1) <= budget) share += 1;
  return share;
}

export function describeEvidence(item: Evidence): {
  title: string;
  figure: string;
  details: string[];
  amounts?: string;
} {
  if (item.kind === 'note') return { title: item.text, figure: pesosCell(item.amount).text, details: [] };
  if (item.kind === 'f29-code')
    return {
      title: `Código ${item.code}: ${item.label}`,
      figure: rich(boxCell(item.unit ?? 'pesos', item.value)).text,
      details: [],
    };
  return {
    title: `${documentTypeName(item.type)} N°\u00a0${item.folio}`,
    figure: formatPesos(item.amount ?? item.vat),
    details: [`${formatDate(item.date)} · ${formatRut(item.rut)} · ${item.name}`, ...(item.note ? [item.note] : [])],
    amounts: `Neto\u00a0${formatPesos(item.net)} · IVA\u00a0${formatPesos(item.vat)} · Total\u00a0${formatPesos(item.total)}`,
  };
}

const evidenceTable = (evidence: readonly Evidence[]) =>
  table(
    'Respaldos',
    evidence.map((item) => ({ ...item, ...describeEvidence(item) })),
    [
      { title: 'Línea', width: 9, cell: ({ line }) => numberCell(line) },
      { title: 'IVA o monto', width: 18, numeric: true, cell: ({ figure }) => figure },
      { title: 'Respaldo', width: 120, cell: ({ title, details }) => [title, ...details].join(' · ').slice(0, 400) },
    ],
    { groupOf: ({ file }) => file.split(/[\\/]/).at(-1) ?? '' },
  );

const whenAndHowMuch = (finding: Finding): RichCell => ({
  text: `${finding.period ? formatPeriodShort(finding.period) : 'Varios meses'}${finding.prescribed ? ', prescrito' : ''}`,
  note: findingAmount(finding).text,
  tone: finding.prescribed ? 'muted' : CLASS_TONES[finding.class],
});

/** What keeps a report to about twenty pages, however much was found. */
const BUDGET = { findings: 40, evidenceRows: 160 };

/** The findings that nobody explained, by rule. `rest` names where what does not fit is. */
export function findingBlocks({ findings }: Assessment, rest: string): Block[] {
  const groups = groupFindings(findings.filter((finding) => !finding.explained));
  const perGroup = fairShare(
    groups.map((group) => group.length),
    BUDGET.findings,
  );
  const evidenceRows = fairShare(
    groups.flatMap((group) => group.slice(0, perGroup).map((finding) => finding.evidence.length)),
    BUDGET.evidenceRows,
  );
  return groups.flatMap((group) => {
    const [first] = group;
    const points = group.reduce((sum, finding) => sum + finding.scoreContribution, 0);
    const shown = group.slice(0, perGroup).sort((a, b) => (a.period ?? '').localeCompare(b.period ?? ''));
    const left = group.slice(perGroup);
    const ofLeft = [
      sumOfAmounts(left) > 0 && formatPesos(sumOfAmounts(left)),
      briefPeriods(left.map(({ period }) => period)),
    ];
    const guidance: Fact[] = [
      ['Qué hacer', first.nextStep],
      ['Puede deberse a', [...new Set(group.flatMap((finding) => finding.innocentCauses))].slice(0, 8).join(' ')],
      ['Base legal', [...new Set(group.map((finding) => finding.basis))].join('; ')],
    ];
    return blocks(
      {
        kind: 'heading',
        text: first.title,
        note: `${CLASS_LABELS[first.class]} · ${AREA_TITLES[first.area]} · ${formatCount(group.length, 'hallazgo')} · ${formatDecimal(points, 1)} puntos del puntaje`,
        tone: CLASS_TONES[first.class],
      },
      ...shown.flatMap((finding) => {
        const { message, nextStep, evidenceCount } = finding;
        const evidence = finding.evidence.slice(0, evidenceRows);
        return [
          facts([[whenAndHowMuch(finding), nextStep === first.nextStep ? message : `${message} ${nextStep}`]]),
          evidenceTable(evidence),
          evidenceCount > evidence.length &&
            note(
              `Se muestran ${evidence.length} de ${formatInteger(evidenceCount)} respaldos. Todos están en ${rest}.`,
            ),
        ];
      }),
      left.length > 0 &&
        warning(
          `Se omite el detalle de ${formatCount(left.length, 'hallazgo')} más de esta regla (${ofLeft.filter(Boolean).join('; ') || 'sin monto'}), que las cifras sí consideran. Están en ${rest}.`,
        ),
      facts(guidance.filter(([, text]) => text)),
    );
  });
}

/** A note is never cut. */
export const explainedBlocks = (assessment: Assessment): Block[] =>
  blocks(
    paragraph(describeUnreviewed(assessment)),
    facts(
      assessment.findings.flatMap((finding): Fact[] => {
        if (!finding.explained) return [];
        const { note, by, at } = finding.explained;
        return [[whenAndHowMuch(finding), { text: `${finding.title}\n${note}`, note: `${by}, ${formatInstant(at)}` }]];
      }),
    ),
  );
