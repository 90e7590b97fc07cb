import { openAssessment, type StoredAssessment } from '../../tax/stored-assessment.ts';
import type { AssessmentReport } from './assessment-report.ts';
import type { PortfolioReport } from './portfolio-report.ts';

// Each task loads its own library, so that a spreadsheet does not wait for the PDF's fonts.

export type StoredReport = Omit<AssessmentReport, 'assessment'> & { stored: StoredAssessment };

export async function runPdf({ stored, ...report }: StoredReport): Promise<Uint8Array> {
  const { assessmentPdf } = await import('./assessment-pdf/assessment-pdf.ts');
  return assessmentPdf({ ...report, assessment: openAssessment(stored).assessment });
}

export async function runXlsx({ stored, ...report }: StoredReport): Promise<Uint8Array> {
  const { findingsXlsx } = await import('./spreadsheets/findings-xlsx.ts');
  const { assessment, evidenceOf } = openAssessment(stored);
  return findingsXlsx({ ...report, assessment }, evidenceOf);
}

export const portfolioPdf = async (report: PortfolioReport): Promise<Uint8Array> =>
  (await import('./portfolio-pdf.ts')).portfolioPdf(report);

export const portfolioXlsx = async (report: PortfolioReport): Promise<Uint8Array> =>
  (await import('./spreadsheets/portfolio-xlsx.ts')).portfolioXlsx(report);
