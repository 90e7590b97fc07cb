import { installIfStale, run } from './steps.js';

installIfStale();
run('npx tsx tests/support/install-chromium.ts');
run('npm run --silent build');
run('npx vitest run --maxWorkers=2');
run('npx playwright test');
