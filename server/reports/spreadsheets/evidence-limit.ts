import type { Assessment } from '../../../lib/contracts/assessment.ts';

/** The writer holds a whole workbook in memory, at some 6 kB a row: a million rows would take the server down. */
export const MOST_EVIDENCE_ROWS = 100_000;

export const evidenceFitsSpreadsheet = ({ findings }: Assessment): boolean =>
  findings.reduce((sum, finding) => sum + finding.evidenceCount, 0) <= MOST_EVIDENCE_ROWS;
