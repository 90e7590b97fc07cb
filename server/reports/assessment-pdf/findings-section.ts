import type { Content } from 'pdfmake/interfaces.js';
import type { Finding } from '../../../lib/contracts/finding.ts';
import { AREA_TITLES, CLASS_LABELS, CLASS_MEANINGS, FINDING_CLASSES } from '../../../lib/domain/finding-labels.ts';
import { formatPeriodShort } from '../../../lib/domain/period.ts';
import { formatCount, formatDecimal, formatInteger, formatPesos } from '../../../lib/domain/pesos.ts';
import { formatInstant } from '../../../lib/domain/santiago-time.ts';
import type { AssessmentReport } from '../assessment-report.ts';
import { unreviewedNotice } from '../narrative/caveats.ts';
import { formatFindingAmount, reconciledCount } from '../narrative/figures.ts';
import {
  briefPeriods,
  type FindingGroup,
  fairShare,
  groupFindings,
  sumOfAmounts,
} from '../narrative/finding-groups.ts';
import { callout, footnote, padded, paragraph } from '../pdf/blocks.ts';
import { clip, sizeToFit } from '../pdf/printable.ts';
import { CLASS_COLORS, COLOR, CONTENT_WIDTH } from '../pdf/theme.ts';
import { evidenceFitsSpreadsheet } from '../spreadsheets/evidence-limit.ts';
import { evidenceTable } from './evidence-table.ts';

/** What keeps the report to about twenty pages, however much was found. */
const BUDGET = { findings: 40, evidenceRows: 160 };

const GUTTER = 78;
const BODY_WIDTH = CONTENT_WIDTH - GUTTER;

function whereTheRestIs({ assessment, run }: AssessmentReport): string {
  if (!evidenceFitsSpreadsheet(assessment)) return 'la aplicación Sereno, en los hallazgos del contribuyente';
  return run ? 'la planilla Excel de esta evaluación' : 'la planilla Excel que exporta la aplicación Sereno';
}

const besideGutter = (gutter: Content[], body: Content[], below = 3): Content => ({
  columns: [
    { width: GUTTER, stack: gutter, margin: [8, 0, 4, 0] },
    { width: BODY_WIDTH, stack: body },
  ],
  fontSize: 8.5,
  margin: [0, 0, 0, below],
});

const fact = (title: string, text: string): Content =>
  text
    ? besideGutter([{ text: title, bold: true, color: COLOR.brand, fontSize: 7.5, margin: [0, 1, 0, 0] }], [text])
    : [];

function groupHeading(group: FindingGroup): Content {
  const [first] = group;
  const points = group.reduce((sum, finding) => sum + finding.scoreContribution, 0);
  const facts = `${AREA_TITLES[first.area]} · ${formatCount(group.length, 'hallazgo')} · ${formatDecimal(points, 1)} puntos del puntaje`;
  const title = [
    { text: first.title, bold: true, fontSize: 10.5, color: COLOR.deep },
    { text: facts, fontSize: 7.5, color: COLOR.muted },
  ];
  const badge = {
    text: CLASS_LABELS[first.class],
    bold: true,
    color: CLASS_COLORS[first.class],
    alignment: 'right' as const,
  };
  return {
    headlineLevel: 2,
    table: { widths: [CONTENT_WIDTH - 102, 70], body: [[{ stack: title }, badge]] },
    layout: { ...padded(8, 6, 3), fillColor: () => COLOR.tint },
    margin: [0, 8, 0, 6],
  };
}

function findingBlock(finding: Finding, first: Finding, evidenceRows: number, rest: string): Content {
  const evidence = finding.evidence.slice(0, evidenceRows);
  const amount = formatFindingAmount(finding);
  const block = besideGutter(
    [
      { text: finding.period ? formatPeriodShort(finding.period) : 'Varios meses', bold: true },
      {
        text: amount,
        bold: true,
        color: finding.prescribed ? COLOR.muted : CLASS_COLORS[finding.class],
        fontSize: sizeToFit(amount, GUTTER - 12, 8.5),
      },
      finding.prescribed ? { text: 'Prescrito', color: COLOR.muted, fontSize: 7.5 } : [],
    ],
    [
      // A hyphen that does not break, so that no line ends in an amount's sign.
      { text: clip(finding.message, 1200).replaceAll('-$', '\u2011$$'), margin: [0, 0, 0, 2] },
      finding.nextStep === first.nextStep ? [] : { text: finding.nextStep, margin: [0, 0, 0, 2] },
      evidence.length > 0 ? evidenceTable(evidence, BODY_WIDTH) : [],
      finding.evidenceCount > evidence.length
        ? footnote(
            `Se muestran ${evidence.length} de ${formatInteger(finding.evidenceCount)} respaldos. Todos están en ${rest}.`,
          )
        : [],
    ],
    2,
  );
  return { stack: [block], unbreakable: evidence.length <= 2, margin: [0, 4, 0, 0] };
}

const guidance = (group: FindingGroup): Content => ({
  unbreakable: true,
  stack: [
    fact('Qué hacer', group[0].nextStep),
    fact('Puede deberse a', [...new Set(group.flatMap((finding) => finding.innocentCauses))].slice(0, 8).join(' ')),
    fact('Base legal', [...new Set(group.map((finding) => finding.basis))].join('; ')),
  ],
  margin: [0, 2, 0, 6],
});

function leftOut(findings: readonly Finding[], rest: string): Content {
  if (findings.length === 0) return [];
  const amount = sumOfAmounts(findings);
  const facts = [amount > 0 && formatPesos(amount), briefPeriods(findings.map((finding) => finding.period))].filter(
    Boolean,
  );
  return callout(
    `Se omite el detalle de ${formatCount(findings.length, 'hallazgo')} más de esta regla` +
      `${facts.length > 0 ? ` (${facts.join('; ')})` : ''}, que las cifras sí consideran. Están en ${rest}.`,
  );
}

export function findingsSection(report: AssessmentReport): Content[] {
  const groups = groupFindings(report.assessment.findings.filter((finding) => !finding.explained));
  if (groups.length === 0)
    return [
      paragraph(
        reconciledCount(report.assessment) > 0
          ? 'Las reglas que se pudieron aplicar no dejan hallazgos pendientes.'
          : 'No hay hallazgos, pero la mayoría de las reglas no se pudo aplicar por falta de datos.',
      ),
    ];
  const rest = whereTheRestIs(report);
  const perGroup = fairShare(
    groups.map((group) => group.length),
    BUDGET.findings,
  );
  const evidenceRows = fairShare(
    groups.flatMap((group) => group.slice(0, perGroup).map((finding) => finding.evidence.length)),
    BUDGET.evidenceRows,
  );
  const meanings = FINDING_CLASSES.filter((findingClass) => groups.some(([first]) => first.class === findingClass)).map(
    (findingClass): Content => ({
      text: [
        { text: `${CLASS_LABELS[findingClass]}. `, bold: true, color: CLASS_COLORS[findingClass] },
        CLASS_MEANINGS[findingClass],
      ],
      fontSize: 8.5,
    }),
  );
  return [
    ...meanings,
    ...groups.flatMap((group) => [
      groupHeading(group),
      ...group
        .slice(0, perGroup)
        .sort((a, b) => (a.period ?? '').localeCompare(b.period ?? ''))
        .map((finding) => findingBlock(finding, group[0], evidenceRows, rest)),
      leftOut(group.slice(perGroup), rest),
      guidance(group),
    ]),
  ];
}

/** Nothing where no finding is explained. A note is never cut, and may run over a page. */
export function explainedSection({ assessment }: AssessmentReport): Content[] {
  const rows = assessment.findings.flatMap((finding) => (finding.explained ? [{ finding, ...finding.explained }] : []));
  if (rows.length === 0) return [];
  const small = (text: string) => ({ text, color: COLOR.muted, fontSize: 7.5 });
  return [
    paragraph(unreviewedNotice(assessment) ?? ''),
    ...rows.map(({ finding, note, by, at }) =>
      besideGutter(
        [
          { text: finding.period ? formatPeriodShort(finding.period) : 'Varios meses', bold: true },
          { text: formatFindingAmount(finding), fontSize: sizeToFit(formatFindingAmount(finding), GUTTER - 12, 8.5) },
          small(CLASS_LABELS[finding.class]),
        ],
        [{ text: finding.title, bold: true }, note, small(`${clip(by, 80)}, ${formatInstant(at)}`)],
        8,
      ),
    ),
  ];
}
