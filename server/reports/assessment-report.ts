import type { Assessment } from '../../lib/contracts/assessment.ts';

/** All that an export of one assessment is drawn from. */
export interface AssessmentReport {
  assessment: Assessment;
  /** Null where only the RUT is known. */
  name: string | null;
  sample: boolean;
  /** Null on the command line. */
  run: { id: string; createdBy: string; createdAt: string } | null;
}
