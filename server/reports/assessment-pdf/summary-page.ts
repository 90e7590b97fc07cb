import type { Content } from 'pdfmake/interfaces.js';
import type { Assessment } from '../../../lib/contracts/assessment.ts';
import { formatDateLong } from '../../../lib/domain/calendar-date.ts';
import { CLASS_LABELS } from '../../../lib/domain/finding-labels.ts';
import { formatPeriodRuns, formatPeriodShort } from '../../../lib/domain/period.ts';
import { formatCount, formatInteger, formatPesos } from '../../../lib/domain/pesos.ts';
import { LEVEL_LABELS } from '../../../lib/domain/risk-level.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import { obligationLines } from '../../../lib/views/obligation-lines.ts';
import { returnsAlone } from '../../../lib/views/returns-wording.ts';
import type { AssessmentReport } from '../assessment-report.ts';
import { type Action, actionsOf } from '../narrative/actions.ts';
import { provisionalNotice, SAMPLE_LABEL, unreviewedNotice } from '../narrative/caveats.ts';
import { type Conclusion, conclusionOf } from '../narrative/conclusion.ts';
import { formatCoverage, formatKnownPesos, headlineFigures } from '../narrative/figures.ts';
import { callout, footnote, keyFigures, label, masthead, padded, paragraph, rule } from '../pdf/blocks.ts';
import { clip, heightOf, sizeToFit } from '../pdf/printable.ts';
import { CLASS_COLORS, COLOR, CONTENT_WIDTH, LEVEL_COLORS } from '../pdf/theme.ts';
import { obligationsHeight, obligationsTable } from './obligations-table.ts';
import { returnsInBrief } from './returns-section.ts';

const CARD_WIDTH = 148;
const CARD_PADDING = 12;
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
    { text: formatCoverage(assessment), fontSize: 8 },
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
  const figures = headlineFigures(assessment);
  const figure = (title: string, amount: number | null, color: string, caption: string) => ({
    title,
    value: formatKnownPesos(amount),
    color: amount === null ? COLOR.muted : amount > 0 ? color : COLOR.deep,
    caption: amount === null ? 'Faltan datos para calcular esta cifra.' : caption,
  });
  const { audit, determined } = assessment.exposure.overall;
  return keyFigures([
    figure(
      'Exposición determinada',
      figures.determined,
      COLOR.red,
      audit.total > determined.total
        ? `Con recargos. Si lo detecta una fiscalización: ${formatPesos(audit.total)}.`
        : 'Impuestos y recargos que resultan de los propios registros.',
    ),
    figure(
      'Exposición contingente',
      figures.contingent,
      COLOR.amber,
      'Depende de hechos por aclarar. No se suma a la determinada.',
    ),
    figure(
      'Remanente sobrestimado',
      figures.overstatedCarryForward,
      COLOR.amber,
      'Será deuda en el mes en que se use.',
    ),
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
export function summaryPage({ assessment, name, sample, notices, currency = null }: AssessmentReport): Content[] {
  const rut = `RUT ${formatRut(assessment.rut)}`;
  const range = formatPeriodRuns(
    assessment.coverage.map((month) => month.period),
    formatPeriodShort,
  );
  const facts = [name && rut, `Corte al ${formatDateLong(assessment.asOf)}`, range && `Períodos: ${clip(range, 40)}`];
  const caveats = [
    sample ? `${SAMPLE_LABEL}: este contribuyente, sus documentos y sus cifras no existen.` : null,
    currency,
    provisionalNotice(assessment),
    unreviewedNotice(assessment),
  ].filter((notice) => notice !== null);
  const concluded = conclusionOf(assessment);
  const obligations = obligationLines(assessment, notices ?? null);
  const alone = assessment.level === 'unknown' && returnsAlone(assessment);
  const taken = [
    name && name.length > 70 ? heightOf(clip(name, 200), CONTENT_WIDTH, 13) - 30 : 0,
    ...caveats.map((caveat) => heightOf(caveat, CONTENT_WIDTH - 16, 8) + 15),
    Math.max(
      LEVEL_CARD_HEIGHT,
      22 + heightOf(concluded.headline, CONCLUSION_WIDTH, 16) + heightOf(concluded.detail, CONCLUSION_WIDTH, 9),
    ),
    obligationsHeight(obligations),
  ].reduce((sum, height) => sum + height);
  const room = Math.min(MOST_ACTIONS, Math.max(0, Math.floor((ROOM - taken) / ACTION_HEIGHT)));
  return [
    masthead('Informe de riesgo tributario', name ? clip(name, 200) : rut, facts.filter(Boolean).join('   ·   ')),
    caveats.map(callout),
    conclusion(assessment, concluded),
    alone ? returnsInBrief(alone) : exposureFigures(assessment),
    obligationsTable(obligations),
    actionList(actionsOf(assessment, notices), room),
  ];
}
