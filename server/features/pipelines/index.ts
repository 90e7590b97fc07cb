import type { Feature } from '../../infra/feature.ts';
import { laneJobs } from './jobs.ts';
import { pipelineRoutes } from './routes.ts';
import { strandedRunsJob } from './stranded.ts';
import { upgradeSummaries } from './upgrade.ts';

export { lockPortfolio, openBatch, startBatch } from './batches.ts';
export { wordResult } from './notices.ts';
export { describeChange } from './run-change.ts';
export { startPipeline } from './start.ts';
export { currencyOf, findPipeline, findRun, isReal, type Run, type SubjectLabel, underWay } from './store.ts';
export { announce } from './transitions.ts';

export const pipelinesFeature: Feature = {
  routes: pipelineRoutes,
  jobs: [...laneJobs, strandedRunsJob],
  upgrade: upgradeSummaries,
};
