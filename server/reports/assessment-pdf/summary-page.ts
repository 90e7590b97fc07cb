import type { Content } from 'pdfmake/interfaces.js';
import type { Assessment } from '../../../lib/contracts/assessment.ts';
import { formatDateLong } from '../../../lib/domain/calendar-date.ts';
import { CLASS_LABELS, FINDING_CLASSES, OUTCOME_LABELS } from '../../../lib/domain/finding-labels.ts';
import { isOpen } from '../../../lib/domain/open-finding.ts';
import { formatPeriodRuns, formatPeriodShort } from '../../../lib/domain/period.ts';
import { formatCount, formatInteger, formatPesos } from '../../../lib/domain/pesos.ts';
import { LEVEL_LABELS } from '../../../lib/domain/risk-level.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import type { AssessmentReport } from '../assessment-report.ts';
import { type Action, actionsOf } from '../narrative/actions.ts';
import { provisionalNotice, SAMPLE_LABEL, unreviewedNotice } from '../narrative/caveats.ts';
import { conclusionOf } from '../narrative/conclusion.ts';
import { formatCoverage, formatKnownPesos, headlineFigures } from '../narrative/figures.ts';
import { callout, footnote, keyFigures, label, masthead, padded, paragraph, rule } from '../pdf/blocks.ts';
import { clip, sizeToFit } from '../pdf/printable.ts';
import { CLASS_COLORS, COLOR, CONTENT_WIDTH, LEVEL_COLORS } from '../pdf/theme.ts';
import { coverageGrid } from './coverage-grid.ts';

const CARD_WIDTH = 148;
const CARD_PADDING = 12;
const AMOUNT_WIDTH = 92;
const MOST_ACTIONS = 5;
const ACTIONS_THAT_THE_GRID_TAKES = 3;
const MONTHS_IN_THE_GRID = 36;

function levelCard(assessment: Assessment): Content {
  const { level, score } = assessment;
  const width = CARD_WIDTH - 2 * CARD_PADDING;
  const bar = (w: number, color: string) => ({ type: 'rect' as const, x: 0, y: 0, w, h: 4, color });
  const stack: Content[] = [
    label('Nivel de riesgo'),
    { text: LEVEL_LABELS[level], bold: true, fontSize: 17, color: LEVEL_COLORS[level], lineHeight: 1.1 },
    {
      canvas: [bar(width, COLOR.rule), ...(score ? [bar((width * score) / 100, LEVEL_COLORS[level])] : [])],
      margin: [0, 3, 0, 6],
    },
    { text: score === null ? 'Sin puntaje' : `Puntaje ${formatInteger(score)} de 100`, fontSize: 8 },
    { text: formatCoverage(assessment), fontSize: 8 },
  ];
  return {
    table: { widths: [width], body: [[{ stack, fillColor: COLOR.tint }]] },
    layout: padded(CARD_PADDING, 10, 8),
  };
}

function conclusion(assessment: Assessment): Content {
  const { headline, detail } = conclusionOf(assessment);
  return {
    columnGap: 22,
    columns: [
      {
        width: CONTENT_WIDTH - CARD_WIDTH - 22,
        stack: [
          label('Conclusión'),
          { text: headline, bold: true, fontSize: 16, color: COLOR.deep, lineHeight: 1.05, margin: [0, 0, 0, 6] },
          { text: detail, fontSize: 9.5 },
        ],
      },
      { width: CARD_WIDTH, stack: [levelCard(assessment)] },
    ],
    margin: [0, 4, 0, 18],
  };
}

function exposureFigures(assessment: Assessment): Content {
  const figures = headlineFigures(assessment);
  const figure = (title: string, amount: number | null, color: string, caption: string) => ({
    title,
    value: formatKnownPesos(amount),
    color: amount === null ? COLOR.muted : amount > 0 ? color : COLOR.deep,
    caption: amount === null ? 'Faltan datos para calcular esta cifra.' : caption,
  });
  const { audit, determined } = assessment.exposure;
  return keyFigures([
    figure(
      'Exposición determinada',
      figures.determined,
      COLOR.red,
      audit.total > determined.total
        ? `Con recargos. Si lo detecta una fiscalización: ${formatPesos(audit.total)}.`
        : 'IVA y recargos que resultan de los propios registros.',
    ),
    figure(
      'Exposición contingente',
      figures.contingent,
      COLOR.amber,
      'Depende de hechos por aclarar. No se suma a la determinada.',
    ),
    figure('Otras obligaciones', figures.other, COLOR.red, 'PPM, retenciones y atrasos, aparte del IVA.'),
    figure(
      'Remanente sobrestimado',
      figures.overstatedCarryForward,
      COLOR.amber,
      'Será deuda en el mes en que se use.',
    ),
  ]);
}

function areaState({ checks, findings }: Assessment, { area, outcome }: Assessment['areas'][number]): [string, string] {
  const open = findings.filter((finding) => finding.area === area && isOpen(finding));
  const worst = FINDING_CLASSES.find((findingClass) => open.some((finding) => finding.class === findingClass));
  if (worst === 'signal') return [formatCount(open.length, 'señal', 'señales'), CLASS_COLORS.signal];
  if (worst) return [formatCount(open.length, 'hallazgo'), CLASS_COLORS[worst]];
  if (outcome === 'flagged') return ['Nada pendiente', COLOR.green];
  const partlyChecked =
    outcome === 'missing-data' && checks.some((check) => check.area === area && check.clear.length > 0);
  return [
    partlyChecked ? 'Revisión parcial' : OUTCOME_LABELS[outcome],
    outcome === 'clear' ? COLOR.green : COLOR.muted,
  ];
}

function areaStrip(assessment: Assessment): Content[] {
  const { areas } = assessment;
  const width = (CONTENT_WIDTH - 3 * (areas.length - 1)) / areas.length;
  const tiles = areas.map((area) => {
    const { title } = area;
    const [state, color] = areaState(assessment, area);
    const stack = [
      { text: title, fontSize: 6.8, noWrap: true },
      { text: state, bold: true, fontSize: 8, color },
    ];
    return {
      width,
      table: { widths: [width - 10], body: [[{ stack, fillColor: COLOR.tint }]] },
      layout: padded(5, 6, 4),
    };
  });
  return [label('Resultado por área'), { columns: tiles, columnGap: 3, margin: [0, 0, 0, 16] }];
}

const actionRow = (action: Action, index: number): Content => ({
  unbreakable: true,
  stack: [
    rule(),
    {
      columns: [
        { text: String(index + 1), width: 20, fontSize: 14, color: COLOR.brand, lineHeight: 1 },
        {
          width: CONTENT_WIDTH - 20 - AMOUNT_WIDTH,
          stack: [
            {
              text: [
                { text: action.title, bold: true, fontSize: 9.5 },
                action.class
                  ? { text: `   ${CLASS_LABELS[action.class]}`, bold: true, color: CLASS_COLORS[action.class] }
                  : '',
                { text: `   ${action.periods}`, color: COLOR.muted },
              ],
              fontSize: 7.5,
            },
            { text: clip(action.step, 190), fontSize: 8.5, lineHeight: 1.15 },
          ],
        },
        {
          width: AMOUNT_WIDTH,
          alignment: 'right',
          stack: action.amount
            ? [
                {
                  text: formatPesos(action.amount),
                  bold: true,
                  fontSize: sizeToFit(formatPesos(action.amount), AMOUNT_WIDTH, 9.5),
                },
                { text: 'observados', color: COLOR.muted, fontSize: 7.5 },
              ]
            : [],
        },
      ],
      margin: [0, 6, 0, 5],
    },
  ],
});

function actionList(actions: Action[], room: number): Content[] {
  const rest = actions.length - room;
  return [
    label('Qué hacer'),
    actions.length === 0 ? paragraph('Nada pendiente. Vuelve a evaluar después del próximo F29.') : [],
    actions.slice(0, room).map(actionRow),
    rest > 0
      ? footnote(`Y ${formatCount(rest, 'acción', 'acciones')} de menor urgencia, en las páginas siguientes.`)
      : [],
  ];
}

const recentCoverage = ({ coverage }: Assessment): Content =>
  coverage.length > 0 && coverage.length <= MONTHS_IN_THE_GRID
    ? { stack: [label('Períodos revisados'), coverageGrid(coverage)], margin: [0, 10, 0, 0] }
    : [];

/** The page for a partner. Notices and a long name take room from the actions, so that it stays one page. */
export function summaryPage({ assessment, name, sample }: AssessmentReport): Content[] {
  const rut = `RUT ${formatRut(assessment.rut)}`;
  const range = formatPeriodRuns(
    assessment.coverage.map((month) => month.period),
    formatPeriodShort,
  );
  const facts = [name && rut, `Corte al ${formatDateLong(assessment.asOf)}`, range && `Períodos: ${clip(range, 40)}`];
  const notices = [
    sample ? `${SAMPLE_LABEL}: este contribuyente, sus documentos y sus cifras no existen.` : null,
    provisionalNotice(assessment),
    unreviewedNotice(assessment),
  ].filter((notice) => notice !== null);
  const crowding = notices.length + (name && name.length > 70 ? 1 : 0);
  const room = MOST_ACTIONS - Math.ceil(crowding * 0.6);
  const actions = actionsOf(assessment);
  return [
    masthead('Informe de riesgo tributario', name ? clip(name, 200) : rut, facts.filter(Boolean).join('   ·   ')),
    notices.map(callout),
    conclusion(assessment),
    exposureFigures(assessment),
    areaStrip(assessment),
    actionList(actions, room),
    room - actions.length >= ACTIONS_THAT_THE_GRID_TAKES ? recentCoverage(assessment) : [],
  ];
}
