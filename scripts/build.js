import { chmodSync, cpSync, rmSync } from 'node:fs';
import { run } from './steps.js';

rmSync('dist', { recursive: true, force: true });
for (const part of ['server', 'web', 'extension']) run(`npm run --silent build:${part}`);
chmodSync('dist/server/cli/main.js', 0o755);
// A Mac's file picker hides `.output`, and the package ships only `dist`.
cpSync('.output/chrome-mv3', 'dist/extension', { recursive: true });
