/** @module-tag slow */
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { openDurablePglite } from '../../server/infra/database/embedded/durable-pglite.ts';
import { EmbeddedClient } from '../../server/infra/database/embedded/embedded-client.ts';
import { linkToHolder } from '../../server/infra/database/embedded/local-access.ts';
import { eventually } from '../support/eventually.ts';
import { AS_OF, addInventedClient, inventedClient } from '../support/invented-client.ts';
import { runSereno } from '../support/sereno-process.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { createStorage, DEFAULT_DATABASE, scratchFolder } from '../support/storage.ts';

describe.skipIf(DEFAULT_DATABASE !== 'embedded')('the embedded database', () => {
  let server: TestServer;
  beforeAll(async () => {
    server = await startServer();
  });
  afterAll(() => server.stop());

  const connect = () => new EmbeddedClient((listener) => linkToHolder(server.dataDir, listener));

  test('flushes each commit to the disk', async () => {
    const storage = await createStorage();
    const pglite = await openDurablePglite(storage.dataDir, () => expect.unreachable());
    await pglite.exec('create table notes (text text)');
    const flush = vi.spyOn(fs, 'fsyncSync');
    await pglite.exec(`insert into notes values ('a')`);
    expect(flush).toHaveBeenCalled();
    flush.mockRestore();
    await pglite.close();
    await storage.remove();
  });

  test('refuses a second server on its folder, and a restore, until the first dies', async () => {
    const user = await server.signUp();
    for (const command of [['serve'], ['restore', 'package.json']])
      expect(await server.cli(command, { PORT: '0' })).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('ya está usando la carpeta'),
      });
    await server.kill();
    await server.restart();
    expect((await user.login()).status).toBe(200);
  });

  test('refuses the folder of another version, untouched, and says how to move it', async () => {
    const storage = await createStorage();
    const versionFile = join(storage.dataDir, 'database/PG_VERSION');
    fs.writeFileSync(versionFile, '17\n');
    expect(await runSereno(['serve'], { ...storage.env, PORT: '0' })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('sereno backup'),
    });
    expect(fs.readFileSync(versionFile, 'utf8')).toBe('17\n');
    await storage.remove();
  });

  test('leaves the request thread free during a long query', async () => {
    const order = [];
    const client = connect();
    await client.transaction(async (tx) => {
      const query = tx.query('select pg_sleep(6)').then(() => order.push('query'));
      for (let request = 0; request < 3; request++) await server.anonymous().get('/api/account');
      order.push('requests');
      await query;
    });
    await client.close(false);
    expect(order).toEqual(['requests', 'query']);
  });

  test('vacuums and checkpoints by itself', async () => {
    const checkpoint = async () => (await server.sql('select redo_lsn::text from pg_control_checkpoint()'))[0].redo_lsn;
    const before = await checkpoint();
    await server.sql(`create table churn as select repeat('x', 1000) as text from generate_series(1, 40000)`);
    await server.sql('delete from churn');
    await eventually(async () => (await server.sql(`select pg_relation_size('churn') = 0 as empty`))[0].empty);
    await eventually(async () => (await checkpoint()) !== before);
  });

  test('rolls back the transaction of a command that dies', async () => {
    await server.sql('create table halves (half int)');
    const client = connect();
    const dying = client.transaction(async (tx) => {
      await tx.query('insert into halves values (1)');
      await client.close(false);
    });
    await expect(dying).rejects.toThrow();
    expect(await server.sql('select * from halves')).toEqual([]);
  });

  test('`sereno worker` says that it needs PostgreSQL', async () => {
    expect(await server.cli(['worker'])).toMatchObject({ status: 2, stderr: expect.stringContaining('DATABASE_URL') });
  });
});

/** A small real file system, which needs root on Linux. */
function mountSmallDisk(): string | null {
  const folder = scratchFolder();
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=200m', 'tmpfs', folder]).status === 0) return folder;
  fs.rmdirSync(folder);
  return null;
}

test.skipIf(DEFAULT_DATABASE !== 'embedded')(
  'a full disk gives a clear error and leaves the data whole',
  async ({ skip, onTestFinished }) => {
    const disk = mountSmallDisk() ?? skip('cannot mount a small file system here');
    const server = await startServer({ env: { SERENO_DATA_DIR: disk } });
    onTestFinished(async () => {
      await server.stop();
      execFileSync('umount', [disk]);
    });
    const user = await server.signUp();
    const { subject } = await addInventedClient(user, 1);
    const before = await user.evaluate(subject.id, AS_OF);
    const [newFile] = inventedClient(1, { lastPeriod: '2026-10', months: 1 }).files;
    const fullDisk = { status: 507, body: { code: 'disk-full', message: expect.stringContaining('disco está lleno') } };

    expect(() => fs.writeFileSync(join(disk, 'filler'), Buffer.alloc(200 * 1024 * 1024))).toThrow('ENOSPC');
    expect(await user.upload(newFile.name, newFile.bytes)).toMatchObject(fullDisk);
    expect((await user.get(`/api/pipelines/${before._id}`)).body).toEqual(before);
    expect(await server.cli(['backup', join(disk, 'respaldo')])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('disco está lleno'),
    });
    expect(fs.readdirSync(disk).filter((name) => name.startsWith('respaldo'))).toEqual([]);

    // Past the server's own check: the write-ahead log needs a new segment, and the database stops dead.
    const client = new EmbeddedClient((listener) => linkToHolder(disk, listener));
    await expect(client.query(`select pg_logical_emit_message(true, 'x', repeat('x', 60000000))`)).rejects.toThrow(
      'Connection terminated',
    );
    await client.close(false);
    expect(await user.upload(newFile.name, newFile.bytes)).toMatchObject(fullDisk);

    fs.rmSync(join(disk, 'filler'));
    await eventually(async () => (await user.get('/api/health')).status === 200);
    expect((await user.evaluate(subject.id, AS_OF)).riskAssessment.exposure).toEqual(before.riskAssessment.exposure);
    expect((await user.upload(newFile.name, newFile.bytes)).status).toBe(200);
  },
);
