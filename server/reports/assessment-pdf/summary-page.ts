import type { Content } from 'pdfmake/interfaces.js';
import type { Assessment } from '../../../lib/contracts/assessment.ts';
import { formatDateLong } from '../../../lib/domain/calendar-date.ts';
import { CLASS_LABELS } from '../../../lib/domain/finding-labels.ts';
import { formatPeriodRuns, formatPeriodShort } from '../../../lib/domain/period.ts';
import { formatCount, formatInteger, formatPesos } from '../../../lib/domain/pesos.ts';
import { LEVEL_LABELS } from '../../../lib/domain/risk-level.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import { type Action, actionsOf } from '../../../lib/views/actions.ts';
import { type AssessmentReport, warningsOf } from '../../../lib/views/assessment-report.ts';
import { type Conclusion, conclusionOf } from '../../../lib/views/conclusion.ts';
import { coverageOf, describeCoverage, headlineFigures } from '../../../lib/views/figures.ts';
import { CLASS_TONES } from '../../../lib/views/findings.ts';
import { facts, pesosCell, type RichCell, sentences, type Tone } from '../../../lib/views/model.ts';
import { obligationLines, obligationsTable } from '../../../lib/views/obligation-lines.ts';
import { describeReturns, returnsAlone } from '../../../lib/views/returns-wording.ts';
import { callout, footnote, keyFigures, label, masthead, padded, paragraph, rule } from '../pdf/blocks.ts';
import { draw } from '../pdf/draw.ts';
import { clip, heightOf, sizeToFit } from '../pdf/printable.ts';
import { COLOR, CONTENT_WIDTH, LEVEL_COLORS, TONE_COLORS } from '../pdf/theme.ts';

const CARD_WIDTH = 148;
const CARD_PADDING = 12;
const OBLIGATION_WIDTH = 304;
const AMOUNT_WIDTH = 92;
const MOST_ACTIONS = 5;
/** In points: the page under a one-line masthead, less the figures, the headings and the contents. */
const ROOM = 410;
const ACTION_HEIGHT = 44;
const LEVEL_CARD_HEIGHT = 92;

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
    { text: describeCoverage(coverageOf(assessment)), fontSize: 8 },
  ];
  return {
    table: { widths: [width], body: [[{ stack, fillColor: COLOR.tint }]] },
    layout: padded(CARD_PADDING, 10, 8),
  };
}

const CONCLUSION_WIDTH = CONTENT_WIDTH - CARD_WIDTH - 22;

function conclusion(assessment: Assessment, { headline, detail }: Conclusion): Content {
  return {
    columnGap: 22,
    columns: [
      {
        width: CONCLUSION_WIDTH,
        stack: [
          label('Conclusión'),
          { text: headline, bold: true, fontSize: 16, color: COLOR.deep, lineHeight: 1.05, margin: [0, 0, 0, 6] },
          { text: detail, fontSize: 9, lineHeight: 1.15 },
        ],
      },
      { width: CARD_WIDTH, stack: [levelCard(assessment)] },
    ],
    margin: [0, 0, 0, 12],
  };
}

function exposureFigures(assessment: Assessment): Content {
  const known = headlineFigures(assessment);
  const figure = (amount: number | null, tone: Tone, caption: string): RichCell => ({
    ...pesosCell(amount),
    ...(amount && { tone }),
    note: amount === null ? 'Faltan datos para calcular esta cifra.' : caption,
  });
  const { audit, determined } = assessment.exposure.overall;
  const inAudit =
    audit.total > determined.total
      ? `Con recargos. Si lo detecta una fiscalización: ${formatPesos(audit.total)}.`
      : 'Impuestos y recargos que resultan de los propios registros.';
  return keyFigures([
    ['Exposición determinada', figure(known.determined, 'bad', inAudit)],
    [
      'Exposición contingente',
      figure(known.contingent, 'warning', 'Depende de hechos por aclarar. No se suma a la determinada.'),
    ],
    ['Remanente sobrestimado', figure(known.overstatedCarryForward, 'warning', 'Será deuda en el mes en que se use.')],
  ]);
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
                  ? {
                      text: `   ${CLASS_LABELS[action.class]}`,
                      bold: true,
                      color: TONE_COLORS[CLASS_TONES[action.class]],
                    }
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
    actions.length === 0 ? paragraph('Nada pendiente en lo revisado. Vuelve a evaluar después del próximo F29.') : [],
    actions.slice(0, room).map(actionRow),
    rest > 0
      ? footnote(
          room > 0
            ? `Y ${formatCount(rest, 'acción', 'acciones')} de menor urgencia, en las páginas siguientes.`
            : 'Cada hallazgo trae su paso, en las páginas siguientes.',
        )
      : [],
  ];
}

/** The page for a partner. The actions take what room the rest leaves, so that it stays one page. */
export function summaryPage(report: AssessmentReport): Content[] {
  const { assessment, name, notices } = report;
  const rut = `RUT ${formatRut(assessment.rut)}`;
  const range = formatPeriodRuns(
    assessment.coverage.map((month) => month.period),
    formatPeriodShort,
  );
  const about = [name && rut, `Corte al ${formatDateLong(assessment.asOf)}`, range && `Períodos: ${clip(range, 40)}`];
  const caveats = warningsOf(report);
  const concluded = conclusionOf(assessment);
  const obligations = obligationLines(assessment, notices ?? null).map((line) => ({
    ...line,
    summary: clip(line.summary, 160),
    toCheck: clip(line.toCheck ?? '', 180),
  }));
  const alone = assessment.level === 'unknown' && returnsAlone(assessment);
  const taken = [
    name && name.length > 70 ? heightOf(clip(name, 200), CONTENT_WIDTH, 13) - 30 : 0,
    ...caveats.map((caveat) => heightOf(caveat, CONTENT_WIDTH - 16, 8) + 15),
    Math.max(
      LEVEL_CARD_HEIGHT,
      22 + heightOf(concluded.headline, CONCLUSION_WIDTH, 16) + heightOf(concluded.detail, CONCLUSION_WIDTH, 9),
    ),
    ...obligations.map(({ summary, toCheck }) => heightOf(sentences(summary, toCheck), OBLIGATION_WIDTH, 7.5) + 5),
  ].reduce((sum, height) => sum + height);
  const room = Math.min(MOST_ACTIONS, Math.max(0, Math.floor((ROOM - taken) / ACTION_HEIGHT)));
  return [
    masthead('Informe de riesgo tributario', name ? clip(name, 200) : rut, about.filter(Boolean).join('   ·   ')),
    caveats.map(callout),
    conclusion(assessment, concluded),
    alone
      ? draw([
          facts(
            describeReturns(alone)
              .slice(1)
              .map(([topic, text]) => [topic, clip(text, 200)]),
          ),
        ])
      : exposureFigures(assessment),
    draw([obligationsTable(obligations)]),
    actionList(actionsOf(assessment, notices), room),
  ];
}
