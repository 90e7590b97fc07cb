import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { userInfo } from 'node:os';
import { join, resolve } from 'node:path';
import { Client, PASSWORD, succeeded } from '../support/client.ts';
import { DEFAULT_CLOCK } from '../support/clock.ts';
import { eventually } from '../support/eventually.ts';
import { addInventedClient } from '../support/invented-client.ts';
import { scratchFolder } from '../support/storage.ts';

// Installs, works, upgrades and removes under Wine, as a user with no terminal would on Windows.

const probe = createServer().listen(0, '127.0.0.1');
await once(probe, 'listening');
const { port } = probe.address();
probe.close();

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const installer = resolve(`.output/Sereno-${version}-instalador.exe`);
const prefix = scratchFolder();
const env = {
  PATH: process.env.PATH,
  HOME: prefix,
  LC_ALL: 'C.UTF-8',
  WINEPREFIX: prefix,
  WINEDEBUG: '-all',
  // Wine's own Visual C++ runtime would hide that a clean Windows has none.
  WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=;vcruntime140,vcruntime140_1=n',
  PORT: String(port),
  SERENO_SOURCES: 'off',
  ...DEFAULT_CLOCK,
};
// A Unix pipe as the output of Node.js for Windows gives EBADF.
const wine = (...args: string[]) => execFileSync('wine', args, { env, stdio: 'ignore', timeout: 300_000 });

const local = join(prefix, 'drive_c/users', userInfo().username, 'AppData/Local');
const [program, data] = [join(local, 'Programs/Sereno'), join(local, 'sereno/Data')];
const user = new Client(`http://127.0.0.1:${port}`);
const answers = () =>
  user.get('/api/health').then(
    ({ status }) => status === 200,
    () => false,
  );
const started = () => eventually(answers, 180_000);
const atLogin = () =>
  spawnSync('wine', ['reg', 'query', 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Run', '/v', 'Sereno'], {
    env,
  }).stdout.toString();

function prepareWindows(): void {
  wine('wineboot', '-i');
  wine('winecfg', '-v', 'win10');
  // Windows has this library, and Wine 8 does not.
  const [definition, library] = [
    join(prefix, 'prng.def'),
    join(prefix, 'drive_c/windows/system32/bcryptprimitives.dll'),
  ];
  writeFileSync(definition, 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n');
  if (!existsSync(library)) execFileSync('ld', ['-m', 'i386pep', '--shared', '-e', '0', '-o', library, definition]);
}

try {
  prepareWindows();
  wine(installer, '/S');
  await started();
  assert.match(atLogin(), /Programs\\Sereno\\Sereno\.exe" \/login/);
  assert.ok(existsSync(join(program, 'app/dist/extension/manifest.json')));

  user.email = 'ana@estudio.example';
  succeeded(await user.post('/api/subscriptions/signup', { name: 'Ana Lista', email: user.email, password: PASSWORD }));
  const { subject } = await addInventedClient(user, 1);
  const run = await user.evaluate(subject.id);
  assert.ok(run.riskAssessment.exposure.overall.determined.total > 0, 'the run finds the sales left out');
  assert.equal((await user.get(`/api/pipelines/export/${run._id}`)).body.subarray(0, 5).toString(), '%PDF-');

  const leftover = join(program, 'app/dist/of-the-older-release.js');
  writeFileSync(leftover, '');
  const socket = await user.socket({ autoUnref: false });
  wine(installer, '/S');
  assert.ok(await eventually(() => socket.disconnected), 'the upgrade stops the server');
  await started();
  assert.ok(!existsSync(leftover));
  succeeded(await user.login());
  assert.deepEqual(succeeded(await user.get(`/api/pipelines/${run._id}`)).riskAssessment, run.riskAssessment);
  const backups = () => (existsSync(join(data, 'backups')) ? readdirSync(join(data, 'backups')) : []);
  await eventually(() => backups().some((name) => name.endsWith('.sereno-backup')), 240_000);

  wine(join(program, 'Desinstalar.exe'), '/S');
  await eventually(() => !existsSync(program), 120_000);
  assert.equal(await answers(), false);
  assert.doesNotMatch(atLogin(), /Sereno\.exe/);
  assert.ok(existsSync(join(data, 'database/PG_VERSION')) && existsSync(join(data, 'secret')), 'the data stays');
  assert.ok(!existsSync(join(data, 'access.json')), 'the server closed its database');
  console.log('Under Wine, the installer installs, does the main job, upgrades and removes.');
} catch (error) {
  if (existsSync(join(program, 'sereno.log'))) console.error(readFileSync(join(program, 'sereno.log'), 'utf8'));
  throw error;
} finally {
  spawnSync('wineserver', ['-k'], { env });
  rmSync(prefix, { recursive: true, force: true, maxRetries: 5 });
}
