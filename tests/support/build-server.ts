import { isStale, run } from '../../scripts/steps.js';

export default function buildServer() {
  if (isStale('dist/server')) run('npm run --silent build:server');
}
