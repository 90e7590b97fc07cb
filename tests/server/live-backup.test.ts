import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { rutFromBody } from '../../lib/domain/rut.ts';
import { DAY_MS, outlived } from '../../server/features/installation/kept-backups.ts';
import { eventually } from '../support/eventually.ts';
import { CAN_SIGNAL, runSereno, spawnSereno } from '../support/sereno-process.ts';
import { startServer } from '../support/server.ts';
import { DEFAULT_DATABASE, scratchFolder } from '../support/storage.ts';

const embedded = test.runIf(DEFAULT_DATABASE === 'embedded');

async function serverAndFolder() {
  const [server, folder] = [await startServer(), scratchFolder()];
  onTestFinished(() => server.stop().then(() => rmSync(folder, { recursive: true })));
  return { server, folder, user: await server.signUp() };
}

test('a week of days and a month of weeks are kept, and the last three however old', () => {
  let kept = [];
  const day = (number: number) => new Date(Date.UTC(2026, 0, 1) + number * DAY_MS);
  for (let number = 0; number < 100; number++) {
    kept.unshift({ path: '', at: day(number) });
    const gone = outlived(kept, day(number));
    kept = kept.filter((backup) => !gone.includes(backup));
  }
  expect(kept.map(({ at }) => (+day(99) - +at) / DAY_MS)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 15, 22, 29]);
  expect(outlived(kept, day(400))).toEqual(kept.slice(3));
});

embedded('stop ends the server cleanly, and says when there is none', async () => {
  const { server } = await serverAndFolder();
  expect(await server.cli(['stop'])).toMatchObject({ status: 0, stdout: expect.stringContaining('se detuvo') });
  expect(existsSync(join(server.dataDir, 'access.json'))).toBe(false);
  await expect(server.anonymous().get('/api/health')).rejects.toThrow();
  expect(await server.cli(['stop'])).toMatchObject({ status: 0, stdout: expect.stringContaining('no estaba') });
});

embedded(
  'a backup holds all that was acknowledged before it, whatever the files say of their age',
  { tags: 'slow' },
  async () => {
    const { server, folder, user } = await serverAndFolder();
    const database = join(server.dataDir, 'database');
    const added = [await user.addSubject(rutFromBody(76_000_000))];
    let acknowledged = 0;
    let done: { status: number };
    const backup = server.cli(['backup', join(folder, 'respaldo')]).then((result) => (done = result));
    while (!done) {
      if (
        !readdirSync(server.dataDir).some((name) => name.startsWith('copy-')) &&
        !existsSync(join(folder, 'respaldo'))
      )
        acknowledged = added.length;
      added.push(await user.addSubject(rutFromBody(76_000_000 + added.length)));
      await sleep(200);
      for (const name of readdirSync(join(database, 'pg_wal'))) utimesSync(join(database, 'pg_wal', name), 0, 0);
    }
    expect(await backup).toMatchObject({ status: 0 });
    const text = gunzipSync(readFileSync(join(folder, 'respaldo'))).toString();
    const held = added.map(({ id }) => text.includes(id));
    expect(held.slice(0, acknowledged)).not.toContain(false);
    expect(held.slice(held.indexOf(false))).not.toContain(true);
    expect(
      await runSereno(['restore', join(folder, 'respaldo')], { SERENO_DATA_DIR: join(folder, 'data') }),
    ).toMatchObject({ status: 0 });
  },
);

embedded('an interrupted backup leaves no copy of the database', { tags: 'slow' }, async () => {
  const { server, folder } = await serverAndFolder();
  const copies = () => readdirSync(server.dataDir).filter((name) => name.startsWith('copy-'));
  for (const signal of CAN_SIGNAL ? (['SIGINT', 'SIGKILL'] as const) : (['SIGKILL'] as const)) {
    const backup = spawnSereno(['backup', join(folder, 'respaldo')], server.env);
    await eventually(() => copies().length > 0);
    await backup.signal(signal);
    if (signal === 'SIGKILL') await server.restart();
    expect([copies(), readdirSync(folder)]).toEqual([[], []]);
  }
});

embedded('a backup that cannot be written says why, with no stack', { tags: 'slow' }, async () => {
  const { server, folder } = await serverAndFolder();
  mkdirSync(join(folder, 'respaldo.partial'));
  const { status, stderr } = await server.cli(['backup', join(folder, 'respaldo')]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^No se pudo escribir «.*respaldo»: .*\.\n$/)]);
});
