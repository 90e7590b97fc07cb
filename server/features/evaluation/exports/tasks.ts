import type { CorrectionPlan } from '../../../../lib/contracts/correction-plan.ts';
import type { AssessmentReport } from '../../../../lib/views/assessment-report.ts';
import type { Letterhead } from '../../../reports/client/client-pdf.ts';
import type { PortfolioReport } from '../../../reports/portfolio-report.ts';
import { openAssessment, type StoredAssessment } from '../../../tax/stored/assessment.ts';

// Each task loads its own library, so that a spreadsheet does not wait for the PDF's fonts.

export type StoredReport = Omit<AssessmentReport, 'assessment'> & { stored: StoredAssessment };

export async function runPdf({ stored, ...report }: StoredReport): Promise<Uint8Array> {
  const { assessmentPdf } = await import('../../../reports/assessment-pdf/assessment-pdf.ts');
  return assessmentPdf({ ...report, assessment: openAssessment(stored).assessment });
}

export async function clientPdf({
  stored,
  ...report
}: StoredReport & Letterhead & { plan: CorrectionPlan }): Promise<Uint8Array> {
  const { clientPdf } = await import('../../../reports/client/client-pdf.ts');
  return clientPdf({ ...report, assessment: openAssessment(stored).assessment });
}

export async function runXlsx({ stored, ...report }: StoredReport): Promise<Uint8Array> {
  const { findingsXlsx } = await import('../../../reports/spreadsheets/findings-xlsx.ts');
  const { assessment, evidenceOf } = openAssessment(stored);
  return findingsXlsx({ ...report, assessment }, evidenceOf);
}

export const portfolioPdf = async (report: PortfolioReport): Promise<Uint8Array> =>
  (await import('../../../reports/portfolio-pdf.ts')).portfolioPdf(report);

export const portfolioXlsx = async (report: PortfolioReport): Promise<Uint8Array> =>
  (await import('../../../reports/spreadsheets/portfolio-xlsx.ts')).portfolioXlsx(report);
