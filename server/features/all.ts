import type { Feature } from '../infra/feature.ts';
import { audit } from './audit/index.ts';
import { auth } from './auth/index.ts';
import { uploads } from './queries/index.ts';
import { portfolio } from './risk-subjects/index.ts';
import { screening } from './screening/index.ts';
import { workspaces } from './workspaces/index.ts';

export const FEATURES: Feature[] = [audit, workspaces, auth, portfolio, uploads, screening];

export const JOBS = FEATURES.flatMap((feature) => feature.jobs ?? []);
