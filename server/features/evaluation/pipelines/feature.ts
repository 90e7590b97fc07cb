import type { Feature } from '../../../infra/feature.ts';
import { laneJobs } from './jobs.ts';
import { pipelineRoutes } from './routes.ts';
import { strandedRunsJob } from './stranded.ts';
import { upgradeSummaries } from './upgrade.ts';

export const pipelinesFeature: Feature = {
  routes: pipelineRoutes,
  jobs: [...laneJobs, strandedRunsJob],
  upgrade: upgradeSummaries,
};
