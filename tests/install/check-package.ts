import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { buildIfStale } from '../../scripts/steps.js';
import { inventedClient, uploadAll } from '../support/invented-client.ts';
import { startServer } from '../support/server.ts';
import { scratchFolder } from '../support/storage.ts';

// Installs Sereno outside the checkout and does the main job with it.
// From the tarball of `npm pack`, or with `git` as the argument from the last commit's git URL.

const folder = scratchFolder();
// On Windows `npm` is a batch file, which only a shell runs.
const npm = (cwd: string, ...args: string[]) =>
  execFileSync(process.execPath, [process.env.npm_execpath, ...args, '--loglevel=error'], {
    cwd,
    stdio: ['ignore', 'ignore', 'inherit'],
  });

function packageSource(): string {
  if (process.argv[2] === 'git') return `git+${pathToFileURL(process.cwd())}`;
  buildIfStale();
  npm(process.cwd(), 'pack', '--ignore-scripts', '--pack-destination', folder);
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.tgz')),
  );
}

writeFileSync(join(folder, 'package.json'), '{"private": true}');
npm(folder, 'install', '--no-audit', '--no-fund', packageSource());

npm(folder, 'exec', '--no', '--', 'sereno', '--version');

const server = await startServer({
  main: realpathSync(join(folder, 'node_modules/sereno/dist/server/cli/main.js')),
  database: 'embedded',
  env: { SERENO_DATA_DIR: join(folder, 'data'), SERENO_SIGNUP: 'first' },
});
try {
  const user = await server.signUp();
  const client = inventedClient(1);
  const subject = await user.addSubject(client.rut);
  await uploadAll(user, client.files);
  const run = await user.evaluate(subject.id);
  assert.ok(run.riskAssessment.exposure.overall.determined.total > 0, 'the run finds the sales left out');
  assert.equal((await user.get(`/api/pipelines/export/${run._id}`)).body.subarray(0, 5).toString(), '%PDF-');

  const page = (await user.get('/dashboard')).body.toString();
  assert.equal((await user.get(/src="([^"]+\.js)"/.exec(page)[1])).status, 200);
  assert.ok('manifest.json' in unzipSync((await user.get('/downloads/sereno-chrome.zip')).body));
  const extensionFolder = /^ {2}(\S+extension)$/m.exec(server.logs())[1];
  assert.ok(extensionFolder.startsWith(realpathSync(folder)) && existsSync(join(extensionFolder, 'manifest.json')));
  console.log('The installed package does the main job.');
} finally {
  await server.stop();
  rmSync(folder, { recursive: true, force: true });
}
