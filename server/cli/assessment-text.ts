import { type AssessmentReport, assessmentSections, warningsOf } from '../../lib/views/assessment-report.ts';
import { conclusionOf } from '../../lib/views/conclusion.ts';
import { coverageOf, describeCoverage, formatLevel } from '../../lib/views/figures.ts';
import { paragraph, titled } from '../../lib/views/model.ts';
import { obligationLines, obligationsTable } from '../../lib/views/obligation-lines.ts';
import { boxesOf } from '../tax/forms/f29/lines.ts';
import { reportText } from './terminal-text.ts';

export function assessmentText(report: AssessmentReport): string {
  const { assessment } = report;
  const { headline, detail } = conclusionOf(assessment);
  return reportText({
    ...report,
    title: 'Evaluación',
    rut: assessment.rut,
    date: assessment.asOf,
    summary: [
      paragraph(assessment.exposure.provisional ? `${headline} (provisional)` : headline),
      ...[detail, ...warningsOf(report)].map(paragraph),
      paragraph(`Nivel de riesgo: ${formatLevel(assessment)} · ${describeCoverage(coverageOf(assessment))}`),
      ...titled('Obligaciones', [obligationsTable(obligationLines(assessment, null))]),
    ],
    detail: Object.entries(assessmentSections(report, boxesOf)).flatMap(([title, content]) => titled(title, content)),
  });
}
