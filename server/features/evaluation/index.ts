import type { Feature } from '../../infra/feature.ts';
import { assessmentRoutes } from './assessments/assess-subject.ts';
import { explanationRoutes } from './assessments/explanations.ts';
import { correctionRoutes } from './corrections/routes.ts';
import { draftRoutes } from './drafts/routes.ts';
import { draftsJob } from './drafts/upkeep.ts';
import { exportRoutes } from './exports/export.ts';
import { followUpRoutes } from './follow-ups/routes.ts';
import { monitoringJob } from './monitoring/monitoring.ts';
import { laneJobs } from './pipelines/jobs.ts';
import { lostWorkJob, refreshJob } from './pipelines/refresh.ts';
import { resumeJob } from './pipelines/resume.ts';
import { pipelineRoutes } from './pipelines/routes.ts';
import { upgradeSummaries } from './pipelines/upgrade.ts';
import { estimateRoutes } from './years/routes.ts';

export { measureAccuracy } from './drafts/accuracy.ts';
export { refreshDraft } from './drafts/draft-month.ts';
export { lastDrafts, saveTypedBy, undrafted } from './drafts/store.ts';
export { countsOf } from './drafts/tasks.ts';
export { keepDrafted } from './drafts/upkeep.ts';
export { overdueFollowUps } from './follow-ups/store.ts';
export { startBatch } from './pipelines/batches.ts';
export { wordResult } from './pipelines/notifications.ts';
export { describeChange } from './pipelines/run-change.ts';
export { isReal, type Run, type SubjectLabel, underWay } from './pipelines/store.ts';
export { estimateYear, requireYearBegun } from './years/year-input.ts';

export const evaluation: Feature = {
  routes: [
    assessmentRoutes,
    explanationRoutes,
    draftRoutes,
    correctionRoutes,
    followUpRoutes,
    pipelineRoutes,
    exportRoutes,
    estimateRoutes,
  ],
  jobs: [draftsJob, ...laneJobs, refreshJob, lostWorkJob, resumeJob, monitoringJob],
  upgrade: upgradeSummaries,
};
