import type { Feature } from '../infra/feature.ts';
import { audit } from './audit/index.ts';
import { auth } from './auth/index.ts';
import { workspaces } from './workspaces/index.ts';

export const FEATURES: Feature[] = [audit, workspaces, auth];

export const JOBS = FEATURES.flatMap((feature) => feature.jobs ?? []);
