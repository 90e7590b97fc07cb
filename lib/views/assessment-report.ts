import type { Assessment } from '../contracts/assessment.ts';
import { ivaExposure } from '../contracts/known-exposure.ts';
import type { NoticeList } from '../contracts/notices.ts';
import { CLASS_LABELS, CLASS_MEANINGS, FINDING_CLASSES } from '../domain/finding-labels.ts';
import { formatCount } from '../domain/pesos.ts';
import { SCORE_DISCLAIMER } from '../domain/risk-level.ts';
import { formatInstant } from '../domain/santiago-time.ts';
import { debtBlocks, exposureBlocks, postponedTable } from './debts.ts';
import { evidenceFitsSpreadsheet } from './evidence-sheet.ts';
import {
  anyCompared,
  briefPeriods,
  coverageOf,
  describeCoverage,
  describeProvisional,
  describeUnreviewed,
} from './figures.ts';
import { CLASS_TONES, explainedBlocks, findingBlocks } from './findings.ts';
import { type Block, blocks, facts, list, note, paragraph, SAMPLE_LABEL, sentences, titled } from './model.ts';
import { missingTable, sourcesTable, uncheckedTable } from './not-checked.ts';
import { type BoxesOf, planBlocks } from './plan-report.ts';
import { replayBlocks } from './replay.ts';
import { describeReturns, NOTHING_COMPARED, returnsAlone, returnsTable } from './returns-wording.ts';

/** All that an export of one assessment is drawn from. */
export interface AssessmentReport {
  assessment: Assessment;
  /** Null where only the RUT is known. */
  name: string | null;
  sample: boolean;
  /** As they stand when it is exported, since they change between assessments. The command line has none. */
  notices?: NoticeList;
  /** Why it is not the client's standing of today, if so. */
  currency?: string | null;
  /** Null on the command line. */
  run: { id: string; createdBy: string; createdAt: string } | null;
}

const LIMITS = [
  'Compara con los F29 disponibles el registro de compras y ventas y, si están cargados, los honorarios y el libro de remuneraciones. De los pagos solo ve la tabla de giros, si está cargada, y del impuesto a la renta, los F22 cargados. No ve la contabilidad ni los documentos en papel que no estén en el registro.',
  'Los recargos suponen un pago voluntario en la fecha de corte, antes de cualquier condonación. No incluyen sanciones por conductas dolosas.',
  'Un período prescribe a los tres años de su vencimiento, o a los seis si no se declaró (Código Tributario, art. 200). No se consideran citaciones ni otros actos que extiendan el plazo.',
  'No están verificados contra un giro del SII el conteo de meses de la multa ni el día desde el que corre el interés cuando el vencimiento se traslada; tampoco la escala de multas del PPM, que un PPM se siga debiendo tras el F22 de su año, ni los recargos de un giro. El monto que gire el SII puede diferir.',
  'Un hallazgo describe una diferencia entre documentos: no atribuye intención ni reemplaza el juicio de un profesional.',
];

const STEPS_IN_FULL = 5;
const MOST_MONTHS = 72;
const MOST_NOTES = 12;

/** What the reader must know before trusting the figures. */
export const warningsOf = ({ assessment, sample, currency }: AssessmentReport): string[] =>
  [
    sample ? `${SAMPLE_LABEL}: este contribuyente, sus documentos y sus cifras no existen.` : '',
    currency ?? '',
    describeProvisional(assessment.exposure),
    describeUnreviewed(assessment),
  ].filter(Boolean);

const capped = (items: string[]): string[] =>
  items.length > MOST_NOTES ? [...items.slice(0, MOST_NOTES), `Y ${items.length - MOST_NOTES} más, en Sereno.`] : items;

/** Nothing where every return was compared with its registers. */
function returnsBlocks(assessment: Assessment): Block[] {
  const { returns, coverage } = assessment;
  if (!returns || coverage.every(({ f29, reconciled }) => f29 !== 'filed' || reconciled)) return [];
  return [
    paragraph(returnsAlone(assessment) ? NOTHING_COMPARED : 'Lo que dicen los F29 por sí solos, sin sus registros.'),
    facts(describeReturns(returns)),
    returnsTable(returns.months.slice(-MOST_MONTHS)),
  ];
}

function coverageBlocks(assessment: Assessment): Block[] {
  const { coverage, inputs, documents, problems = [] } = assessment;
  const notes = [...new Set(coverage.flatMap((month) => month.notes))].map((text) => {
    const periods = coverage.filter((month) => month.notes.includes(text)).map((month) => month.period);
    return `${briefPeriods(periods)}: ${text}`;
  });
  const files = inputs.filter((input) => input.channel === 'file').length;
  return blocks(
    paragraph(
      sentences(
        `${describeCoverage(coverageOf(assessment))}.`,
        coverage.some(({ reconciled }) => !reconciled) && 'De un mes sin comparar no se puede decir que esté en orden.',
        `La evaluación usó ${formatCount(files, 'archivo')} y ${formatCount(inputs.length - files, 'lectura', 'lecturas')} del SII, con ${formatCount(documents, 'documento')} de ventas y compras.`,
        problems.length > 0 &&
          `Hubo ${formatCount(problems.length, 'problema')} de lectura, que el comando informa con su archivo y línea.`,
      ),
    ),
    list('', capped(notes)),
    uncheckedTable(assessment.unchecked),
    missingTable(assessment),
    sourcesTable(assessment),
  );
}

/** What follows the conclusion, by title. A section may be empty. */
export function assessmentSections({ assessment, run }: AssessmentReport, boxesOf: BoxesOf) {
  const onlyReturns = returnsAlone(assessment) && ivaExposure(assessment.exposure, 'determined') === 0;
  const rest = !evidenceFitsSpreadsheet(assessment)
    ? 'la aplicación Sereno, en los hallazgos del contribuyente'
    : `la planilla Excel ${run ? 'de esta evaluación' : 'que exporta la aplicación Sereno'}`;
  const found = findingBlocks(assessment, rest);
  const origin = run
    ? `Evaluación ${run.id}, iniciada por ${run.createdBy} el ${formatInstant(run.createdAt)}.`
    : 'Evaluación hecha con el comando sereno assess.';
  return {
    Exposición: blocks(
      ...exposureBlocks(assessment),
      list('', capped(assessment.caveats)),
      ...titled('Las deudas', debtBlocks(assessment)),
      ...titled('IVA postergado, aparte de la exposición', blocks(postponedTable(assessment))),
    ),
    'Lo declarado': returnsBlocks(assessment),
    'Recálculo del IVA': onlyReturns ? [] : replayBlocks(assessment),
    Hallazgos:
      found.length > 0
        ? [
            facts(FINDING_CLASSES.map((of) => [{ text: CLASS_LABELS[of], tone: CLASS_TONES[of] }, CLASS_MEANINGS[of]])),
            ...found,
          ]
        : [
            paragraph(
              anyCompared(assessment)
                ? 'Las reglas que se pudieron aplicar no dejan hallazgos pendientes.'
                : 'No hay hallazgos, pero la mayoría de las reglas no se pudo aplicar por falta de datos.',
            ),
          ],
    'Cómo regularizar': planBlocks(assessment.corrections, boxesOf, STEPS_IN_FULL),
    Explicados: explainedBlocks(assessment),
    'Cobertura y fuentes': coverageBlocks(assessment),
    'Alcance y límites': [
      list('', [SCORE_DISCLAIMER, ...LIMITS]),
      note(`${origin} Versión de las reglas: ${assessment.rulesVersion}.`),
    ],
  };
}
