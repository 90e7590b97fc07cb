import { buildIfStale, installIfStale, run } from './steps.js';

const slow = process.argv.includes('--slow');

installIfStale();
run('npx tsx tests/support/install-chromium.ts');
buildIfStale();
run(`npx vitest run --maxWorkers=3 --tags-filter="${slow ? 'slow' : 'not slow'}"`);
run(`npx playwright test ${slow ? '--grep' : '--grep-invert'} @slow`);
