import { execSync } from 'node:child_process';

export default function buildServer() {
  execSync('npm run --silent build:server', { stdio: 'inherit' });
}
