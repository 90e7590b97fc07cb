import type { Feature } from '../infra/feature.ts';
import { assessmentsFeature } from './assessments/index.ts';
import { audit } from './audit/index.ts';
import { auth } from './auth/index.ts';
import { closingFeature } from './closing/index.ts';
import { correctionsFeature } from './corrections/index.ts';
import { dashboardFeature } from './dashboard/index.ts';
import { draftsFeature } from './drafts/index.ts';
import { followUpsFeature } from './follow-ups/index.ts';
import { monitoringFeature } from './monitoring/index.ts';
import { noticesFeature } from './notices/index.ts';
import { notificationsFeature } from './notifications/index.ts';
import { parametersFeature } from './parameters/index.ts';
import { paymentsFeature } from './payments/index.ts';
import { pipelinesFeature } from './pipelines/index.ts';
import { uploads } from './queries/index.ts';
import { reports } from './reports/index.ts';
import { portfolio } from './risk-subjects/index.ts';
import { samples } from './samples/index.ts';
import { screening } from './screening/index.ts';
import { siiSync } from './sii-sync/index.ts';
import { trendsFeature } from './trends/index.ts';
import { workspaces } from './workspaces/index.ts';
import { yearsFeature } from './years/index.ts';

export const FEATURES: Feature[] = [
  audit,
  workspaces,
  auth,
  portfolio,
  uploads,
  screening,
  siiSync,
  parametersFeature,
  assessmentsFeature,
  draftsFeature,
  correctionsFeature,
  followUpsFeature,
  notificationsFeature,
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

export const JOBS = FEATURES.flatMap((feature) => feature.jobs ?? []);
