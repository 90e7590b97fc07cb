import type { Content, DynamicContent } from 'pdfmake/interfaces.js';
import { ivaExposure } from '../../../lib/contracts/known-exposure.ts';
import { formatDate } from '../../../lib/domain/calendar-date.ts';
import { SCORE_DISCLAIMER } from '../../../lib/domain/risk-level.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import { formatInstant } from '../../../lib/domain/santiago-time.ts';
import { returnsAlone } from '../../../lib/views/returns-wording.ts';
import type { AssessmentReport } from '../assessment-report.ts';
import { stepsSection } from '../corrections/steps-section.ts';
import { LIMITS, SAMPLE_LABEL } from '../narrative/caveats.ts';
import { breakBeforeLowHeading, bullets, contents, footnote, pageFooter, sectionHeading } from '../pdf/blocks.ts';
import { clip, clipToWidth, withPrintableTexts } from '../pdf/printable.ts';
import { renderPdf } from '../pdf/render.ts';
import { COLOR, CONTENT_WIDTH, PAGE } from '../pdf/theme.ts';
import { areaStrip } from './area-strip.ts';
import { coverageSection } from './coverage-section.ts';
import { exposureSection } from './exposure-section.ts';
import { explainedSection, findingsSection } from './findings-section.ts';
import { replaySection } from './replay-section.ts';
import { returnsSection } from './returns-section.ts';
import { summaryPage } from './summary-page.ts';
import { vatChart } from './vat-chart.ts';

const STEPS_IN_FULL = 5;

function limitsSection({ assessment, run }: AssessmentReport): Content[] {
  const origin = run
    ? `Evaluación ${run.id}, iniciada por ${clip(run.createdBy, 80)} el ${formatInstant(run.createdAt)}.`
    : 'Evaluación hecha con el comando sereno assess.';
  return [
    bullets([SCORE_DISCLAIMER, ...LIMITS]),
    footnote(`${origin} Versión de las reglas: ${assessment.rulesVersion}.`),
  ];
}

const runningHeader =
  ({ assessment, name, sample }: AssessmentReport): DynamicContent =>
  (page) =>
    page === 1
      ? null
      : {
          columns: [
            {
              text: [name && clipToWidth(name, 30), `RUT ${formatRut(assessment.rut)}`].filter(Boolean).join(' · '),
              width: CONTENT_WIDTH - 200,
            },
            {
              text: [
                sample ? { text: `${SAMPLE_LABEL} · `, color: COLOR.amber, bold: true } : '',
                `Corte al ${formatDate(assessment.asOf)}`,
              ],
              alignment: 'right',
              width: 200,
            },
          ],
          fontSize: 7.5,
          color: COLOR.muted,
          margin: [PAGE.side, 30, PAGE.side, 0],
        };

export function assessmentPdf(original: AssessmentReport): Promise<Uint8Array> {
  const report = withPrintableTexts(original);
  const { assessment } = report;
  const alone = returnsAlone(assessment);
  const sections: [string, Content[]][] = [
    ['Exposición', exposureSection(assessment)],
    ['Lo declarado', returnsSection(assessment)],
    ['Registros y F29', alone ? [] : vatChart(assessment)],
    [
      'Recálculo del IVA',
      alone && ivaExposure(assessment.exposure, 'determined') === 0 ? [] : replaySection(assessment),
    ],
    ['Hallazgos', [...areaStrip(assessment), ...findingsSection(report)]],
    ['Cómo regularizar', stepsSection(assessment.corrections, STEPS_IN_FULL)],
    ['Explicados', explainedSection(report)],
    ['Cobertura y fuentes', coverageSection(assessment)],
    ['Alcance y límites', limitsSection(report)],
  ];
  const present = sections.filter(([, content]) => content.length > 0);
  const body = present.flatMap(([title, content], index) => [sectionHeading(index + 1, title), ...content]);
  return renderPdf(`Informe de riesgo tributario, RUT ${formatRut(assessment.rut)}`, {
    content: [...summaryPage(report), contents(present.map(([title]) => title)), ...body],
    header: runningHeader(report),
    footer: pageFooter(`${SCORE_DISCLAIMER} Reglas ${assessment.rulesVersion}.`),
    pageBreakBefore: breakBeforeLowHeading,
  });
}
