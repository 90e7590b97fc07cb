import { accounts } from './accounts/index.ts';
import { clients } from './clients/index.ts';
import { closing } from './closing/index.ts';
import { dashboard } from './dashboard/index.ts';
import { evaluation } from './evaluation/index.ts';
import { installation } from './installation/index.ts';
import { integrations } from './integrations/index.ts';
import { records } from './records/index.ts';
import { sii } from './sii/index.ts';

const OF_A_WORKSPACE = [accounts, clients, records, sii, evaluation, dashboard, closing];

export const FEATURES = [...OF_A_WORKSPACE, installation(OF_A_WORKSPACE), integrations];

export const JOBS = FEATURES.flatMap((feature) => feature.jobs ?? []);
