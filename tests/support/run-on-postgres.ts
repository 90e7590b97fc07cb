import { spawnSync } from 'node:child_process';
import { startCluster } from './postgres-cluster.ts';

const cluster = await startCluster();
const filters = process.argv.length > 2 ? process.argv.slice(2) : ['--project=integration'];
const { status } = spawnSync(
  process.execPath,
  ['node_modules/vitest/vitest.mjs', 'run', '--maxWorkers=2', ...filters],
  {
    stdio: 'inherit',
    env: { ...process.env, TEST_DATABASE: 'postgres', TEST_POSTGRES_URL: cluster.url },
  },
);
cluster.remove();
process.exit(status ?? 1);
