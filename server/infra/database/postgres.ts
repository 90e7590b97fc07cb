import { drizzle } from 'drizzle-orm/node-postgres';
import pg from 'pg';
import type { Db } from './database.ts';

const ABANDON_BROKEN_MS = 5000;

/** A pool that outlives a restart of the database. */
export function createPool(url: string, max: number, applicationName = 'sereno'): pg.Pool {
  const pool = new pg.Pool({
    connectionString: url,
    max,
    application_name: applicationName,
    connectionTimeoutMillis: 30_000,
    keepAlive: true,
  });
  // The query in flight reports the failure; an unheard event would end the process.
  pool.on('error', () => {});
  const borrowed = new WeakSet<pg.PoolClient>();
  pool.on('acquire', (client) => borrowed.add(client));
  pool.on('release', (_error, client) => borrowed.delete(client));
  pool.on('connect', (client) =>
    client.on('error', () => {
      // Drizzle (when `begin` fails) and the socket adapter never hand a broken client back, which would drain the pool.
      setTimeout(() => borrowed.has(client) && client.release(true), ABANDON_BROKEN_MS).unref();
    }),
  );
  return pool;
}

export function openPostgres(url: string) {
  const pool = createPool(url, 10);
  const db = drizzle({ client: pool, casing: 'snake_case' }) as Db;
  return { kind: 'postgres' as const, url, db, close: () => pool.end() };
}
