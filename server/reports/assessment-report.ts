import type { Assessment } from '../../lib/contracts/assessment.ts';
import type { NoticeList } from '../../lib/contracts/notices.ts';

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
