import type { Feature } from '../infra/feature.ts';
import { accounts } from './accounts/index.ts';
import { noticesFeature, parametersFeature, paymentsFeature, portfolio } from './clients/index.ts';
import { closingFeature } from './closing/index.ts';
import { dashboardFeature, samples, trendsFeature } from './dashboard/index.ts';
import {
  assessmentsFeature,
  correctionsFeature,
  draftsFeature,
  followUpsFeature,
  monitoringFeature,
  pipelinesFeature,
  reports,
  yearsFeature,
} from './evaluation/index.ts';
import { installation } from './installation/index.ts';
import { integrations } from './integrations/index.ts';
import { screening, uploads } from './records/index.ts';
import { siiSync } from './sii/index.ts';

const OF_A_WORKSPACE: Feature[] = [
  accounts,
  portfolio,
  uploads,
  screening,
  siiSync,
  parametersFeature,
  assessmentsFeature,
  draftsFeature,
  correctionsFeature,
  followUpsFeature,
  noticesFeature,
  paymentsFeature,
  pipelinesFeature,
  monitoringFeature,
  trendsFeature,
  dashboardFeature,
  closingFeature,
  reports,
  yearsFeature,
  samples,
];

export const FEATURES = [...OF_A_WORKSPACE, installation(OF_A_WORKSPACE), integrations];

export const JOBS = FEATURES.flatMap((feature) => feature.jobs ?? []);
