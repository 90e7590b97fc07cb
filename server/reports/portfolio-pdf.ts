import type { Content } from 'pdfmake/interfaces.js';
import type { RiskSubject } from '../../lib/contracts/risk-subject.ts';
import { formatDate, formatDateLong } from '../../lib/domain/calendar-date.ts';
import { formatPeriod } from '../../lib/domain/period.ts';
import { formatCount, formatInteger, formatPesos } from '../../lib/domain/pesos.ts';
import { LEVEL_LABELS, type RiskLevel, SCORE_DISCLAIMER } from '../../lib/domain/risk-level.ts';
import { formatRut } from '../../lib/domain/rut.ts';
import {
  type Column,
  pesosCell,
  pesosColumn,
  type RichCell,
  SAMPLE_LABEL,
  type Tone,
  table,
} from '../../lib/views/model.ts';
import { callout, footnote, keyFigures, label, masthead, pageFooter, paragraph } from './pdf/blocks.ts';
import { draw } from './pdf/draw.ts';
import { clipToWidth, printable } from './pdf/printable.ts';
import { renderPdf } from './pdf/render.ts';
import { CONTENT_WIDTH, LEVEL_COLORS } from './pdf/theme.ts';
import {
  type ExposureField,
  knownExposure,
  type PortfolioReport,
  totalsByTax,
  worstFirst,
} from './portfolio-report.ts';

const MOST_ROWS = 14;
const NAME_EMS = 18;
const WORST_FIRST: RiskLevel[] = ['critical', 'high', 'medium', 'low', 'unknown'];

const levelOf = (subject: RiskSubject): RiskLevel => subject.assessment?.level ?? 'unknown';

const knownAmounts = (subjects: readonly RiskSubject[], field: ExposureField): number[] =>
  subjects.flatMap((subject) => knownExposure(subject, field) ?? []);

const sumOf = (amounts: number[]): number | null => (amounts.length > 0 ? amounts.reduce((a, b) => a + b) : null);

function exposureFigure(subjects: readonly RiskSubject[], field: ExposureField, tone: Tone): RichCell {
  const amounts = knownAmounts(subjects, field);
  const sum = sumOf(amounts);
  const owing = formatInteger(amounts.filter((amount) => amount > 0).length);
  return {
    ...pesosCell(sum),
    ...(sum && { tone }),
    note:
      sum === null
        ? 'Ningún contribuyente tiene resultado.'
        : `En ${owing} de ${formatCount(amounts.length, 'contribuyente')} con resultado.`,
  };
}

function headline(subjects: readonly RiskSubject[], period: string): Content {
  const countOf = (test: (subject: RiskSubject) => boolean) => subjects.filter(test).length;
  const inState = (state: RiskSubject['f29']['state']) => countOf((subject) => subject.f29.state === state);
  const upToDate = countOf(({ filing }) => filing.upToDate);
  const overdue = countOf(({ filing }) => filing.overdue > 0);
  return keyFigures([
    ['Exposición determinada', exposureFigure(subjects, 'exposure', 'bad')],
    ['Exposición contingente', exposureFigure(subjects, 'contingentExposure', 'warning')],
    [
      'Al día',
      {
        text: `${formatInteger(upToDate)} de ${formatInteger(subjects.length)}`,
        note: `Con sus F29 presentados. ${formatInteger(overdue)} con alguno vencido.`,
      },
    ],
    [
      `F29 de ${formatPeriod(period)}`,
      {
        text: `${formatInteger(inState('pending'))} sin presentar`,
        note: `${formatCount(inState('filed'), 'presentado')} y ${formatInteger(inState('unknown'))} sin datos.`,
      },
    ],
  ]);
}

function caveats(subjects: readonly RiskSubject[]): Content {
  const counted = (test: (subject: RiskSubject) => unknown, singular: string, plural: string) => {
    const count = subjects.filter(test).length;
    return count > 0 && `${formatCount(count, singular, plural)}.`;
  };
  const taxes = totalsByTax(subjects).map(([tax, amount]) => `${tax} ${formatPesos(amount)}`);
  const sentences = [
    taxes.length > 0 && `Determinada, por impuesto: ${taxes.join('; ')}.`,
    counted(
      ({ assessment }) => assessment?.outdated.length,
      'evaluación desactualizada (†)',
      'evaluaciones desactualizadas (†)',
    ),
    counted(
      ({ sourceFailure }) => sourceFailure,
      'contribuyente con la lectura incompleta',
      'contribuyentes con la lectura incompleta',
    ),
    counted(
      ({ covered }) => covered && covered.monthsSince > 1,
      'contribuyente sin datos de los últimos dos meses o más',
      'contribuyentes sin datos de los últimos dos meses o más',
    ),
  ];
  return { text: sentences.filter(Boolean).join(' '), fontSize: 8, margin: [0, 0, 0, 8] };
}

function levelBar(subjects: readonly RiskSubject[]): Content[] {
  const counts = WORST_FIRST.map((level) => ({
    level,
    count: subjects.filter((subject) => levelOf(subject) === level).length,
  }));
  let x = 0;
  const canvas = counts
    .filter(({ count }) => count > 0)
    .map(({ level, count }) => {
      const width = (count / subjects.length) * CONTENT_WIDTH;
      x += width;
      return {
        type: 'rect' as const,
        x: x - width,
        y: 0,
        w: Math.max(0.5, width - 1),
        h: 9,
        color: LEVEL_COLORS[level],
      };
    });
  const legend = counts.map(({ level, count }) => ({
    text: [{ text: LEVEL_LABELS[level], bold: true, color: LEVEL_COLORS[level] }, `  ${formatInteger(count)}`],
    width: 'auto' as const,
  }));
  return [
    label('Contribuyentes por nivel de riesgo'),
    { canvas },
    { columns: legend, columnGap: 18, fontSize: 8.5, margin: [0, 5, 0, 14] },
  ];
}

const LEVEL_TONES: Record<RiskLevel, Tone> = {
  low: 'good',
  medium: 'warning',
  high: 'bad',
  critical: 'bad',
  unknown: 'muted',
};

const COLUMNS: Column<RiskSubject>[] = [
  { title: 'Contribuyente', width: 31, cell: ({ name }) => clipToWidth(printable(name), NAME_EMS) },
  { title: 'RUT', width: 12, cell: ({ rut }) => formatRut(rut) },
  {
    title: 'Nivel',
    width: 12,
    cell: (subject) => ({ text: LEVEL_LABELS[levelOf(subject)], tone: LEVEL_TONES[levelOf(subject)] }),
  },
  pesosColumn('Determinada', (subject) => knownExposure(subject, 'exposure')),
  pesosColumn('Contingente', (subject) => knownExposure(subject, 'contingentExposure')),
  {
    title: 'Comparados',
    width: 11,
    numeric: true,
    cell: ({ assessment }) => assessment && `${assessment.periodsReconciled} de ${assessment.periodsInRange}`,
  },
  {
    title: 'Corte',
    width: 11,
    numeric: true,
    cell: ({ assessment }) =>
      assessment
        ? `${formatDate(assessment.asOf)}${assessment.provisional ? '*' : ''}${assessment.outdated.length > 0 ? '†' : ''}`
        : 'Sin evaluar',
  },
];

function worstSubjects(subjects: readonly RiskSubject[]): Content[] {
  const ranked = worstFirst(subjects);
  const rest = ranked.slice(MOST_ROWS);
  const restExposure = sumOf(knownAmounts(rest, 'exposure'));
  const notes = [
    rest.length > 0 &&
      `No se muestra${rest.length === 1 ? '' : 'n'} ${formatCount(rest.length, 'contribuyente')} más` +
        `${restExposure ? `, con ${formatPesos(restExposure)} de exposición determinada` : ''}: la planilla Excel de la cartera los trae a todos.`,
    'Las exposiciones incluyen recargos a la fecha de corte de cada evaluación, y no se suman entre sí. «Sin determinar» no es cero: faltan datos.',
    subjects.some((subject) => subject.assessment?.provisional) &&
      '* Hay cifras provisionales: faltan valores en una tabla de parámetros.',
  ];
  return [
    label('Dónde mirar primero'),
    draw([table('Cartera', ranked.slice(0, MOST_ROWS), COLUMNS)]),
    footnote(notes.filter(Boolean).join(' ')),
  ];
}

/** One page for any number of taxpayers. Invented ones are left out where there are real ones, lest they add up. */
export function portfolioPdf({ date, subjects: all, selection }: PortfolioReport): Promise<Uint8Array> {
  const real = all.filter((subject) => !subject.sample);
  const subjects = real.length > 0 ? real : all;
  const samples = all.length - real.length;
  const [first] = subjects;
  const facts = `${formatCount(subjects.length, 'contribuyente')}   ·   Al ${formatDateLong(date)}`;
  return renderPdf('Resumen de la cartera', {
    content: [
      masthead('Riesgo tributario', selection ? 'Resumen de una selección' : 'Resumen de la cartera', facts),
      samples === 0
        ? []
        : callout(
            real.length > 0
              ? `Este resumen deja fuera ${formatCount(samples, 'contribuyente')} de ejemplo, con datos inventados.`
              : `${SAMPLE_LABEL}: estos contribuyentes y sus cifras no existen.`,
          ),
      first
        ? [
            { stack: [headline(subjects, first.f29.period)], margin: [0, 8, 0, 4] },
            caveats(subjects),
            levelBar(subjects),
            worstSubjects(subjects),
          ]
        : paragraph('La cartera aún no tiene contribuyentes.'),
    ],
    footer: pageFooter(SCORE_DISCLAIMER),
  });
}
