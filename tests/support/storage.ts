import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { EmbeddedClient } from '../../server/infra/database/embedded/embedded-client.ts';
import { linkToHolder } from '../../server/infra/database/embedded/local-access.ts';
import { runSereno } from './sereno-process.ts';

/** A PostgreSQL server on which tests may create databases. Tests that need one are skipped without it. */
export const TEST_POSTGRES_URL = process.env.TEST_POSTGRES_URL;

export type DatabaseKind = 'embedded' | 'postgres';

/** TEST_DATABASE=postgres runs the whole server suite there. */
export const DEFAULT_DATABASE = (process.env.TEST_DATABASE ?? 'embedded') as DatabaseKind;

export const scratchFolder = () => mkdtempSync(join(tmpdir(), 'sereno-test-'));

const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

async function queryPostgres(url: string, text: string, params?: unknown[]) {
  const client = new pg.Client(url);
  await client.connect();
  return client
    .query(text, params)
    .then(({ rows }) => rows)
    .finally(() => client.end());
}

/** Creating the embedded database takes seconds, so one is made for each schema and copied. */
async function emptyEmbeddedDatabase(): Promise<string> {
  const journal = JSON.parse(readFileSync(inProject('server/infra/database/migrations/meta/_journal.json'), 'utf8'));
  const template = inProject(`.output/test-database-${journal.entries.at(-1).when}`);
  if (existsSync(template)) return template;
  const folder = `${template}-${randomUUID()}`;
  mkdirSync(folder, { recursive: true });
  const { status, stderr } = await runSereno(['backup', join(folder, 'empty')], { SERENO_DATA_DIR: folder });
  if (status !== 0) throw new Error(stderr);
  try {
    renameSync(join(folder, 'database'), template);
  } catch (error) {
    if (!existsSync(template)) throw error;
  }
  rmSync(folder, { recursive: true });
  return template;
}

/** A new data folder and, for `postgres`, a new database. */
export async function createStorage(database = DEFAULT_DATABASE, postgresUrl = TEST_POSTGRES_URL) {
  const dataDir = scratchFolder();
  const name = `sereno_${randomUUID().replaceAll('-', '')}`;
  const url = database === 'postgres' ? new URL(`/${name}`, postgresUrl).href : undefined;
  if (url) await queryPostgres(postgresUrl, `create database ${name}`);
  else cpSync(await emptyEmbeddedDatabase(), join(dataDir, 'database'), { recursive: true });
  return {
    dataDir,
    env: { SERENO_DATA_DIR: dataDir, DATABASE_URL: url },
    /** Gives the rows. On the embedded database a server must be running. */
    async sql(text: string, params?: unknown[]) {
      if (url) return queryPostgres(url, text, params);
      const client = new EmbeddedClient((listener) => linkToHolder(dataDir, listener));
      return client
        .query(text, params)
        .then(({ rows }) => rows)
        .finally(() => client.close(false));
    },
    async remove() {
      // A killed server's backup may still be removing its own copy.
      await rm(dataDir, { recursive: true, force: true, maxRetries: 8 });
      if (url) await queryPostgres(postgresUrl, `drop database ${name} with (force)`);
    },
  };
}

export type Storage = Awaited<ReturnType<typeof createStorage>>;
