import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { findChromium } from './chromium.ts';

const attempt = (command: string) => spawnSync(command, { shell: true, stdio: 'inherit' });

const isDebianRoot =
  process.getuid?.() === 0 &&
  existsSync('/etc/os-release') &&
  /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

if (!findChromium() && isDebianRoot)
  attempt(
    'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-liberation',
  );
if (!findChromium()) attempt('npx playwright install chromium --no-shell');
if (!findChromium()) {
  console.error(
    'The browser tests need Chromium, and it could not be installed. Install it with your package manager\n' +
      '(on Debian: sudo apt-get install chromium), or set SERENO_CHROMIUM to its executable. Then run npm test again.',
  );
  process.exit(1);
}
