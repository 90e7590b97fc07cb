import { buildIfStale, installIfStale } from './steps.js';

installIfStale();
buildIfStale();
process.argv.splice(2, 0, 'serve');
await import(new URL('../dist/server/cli/main.js', import.meta.url).href);
