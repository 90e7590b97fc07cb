import { eq } from 'drizzle-orm';
import type { AssessmentSummary } from '../../../lib/contracts/risk-subject.ts';
import type { PipelineStatus } from '../../../lib/domain/pipeline-status.ts';
import type { Db } from '../../infra/database/database.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';

interface Run {
  pipelineId: string;
  status: PipelineStatus;
  /** Without one, the earlier assessment stays. */
  summary?: AssessmentSummary;
}

export async function recordRun(tx: Db, subjectId: string, { pipelineId, status, summary }: Run): Promise<void> {
  const headline = summary && {
    assessment: summary,
    level: summary.level,
    score: summary.score,
    exposure: summary.exposure,
    contingentExposure: summary.contingentExposure,
    findingCount: summary.findingCount,
    newFindingCount: summary.newFindingCount,
    assessedAsOf: summary.asOf,
    provisional: summary.provisional,
    periodsReconciled: summary.periodsReconciled,
    periodsInRange: summary.periodsInRange,
  };
  await tx
    .update(riskSubjects)
    .set({ latestPipelineId: pipelineId, status, ...headline })
    .where(eq(riskSubjects.id, subjectId));
}
