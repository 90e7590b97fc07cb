import type { Logger } from 'pino';
import type { CpuPool } from './cpu/pool.ts';
import type { Db } from './database/database.ts';
import type { Secrets } from './secrets.ts';
import type { Settings } from './settings.ts';
import type { Events } from './socket/events.ts';

/** What a feature is given, in the API and in a worker alike. */
export interface Services {
  settings: Settings;
  log: Logger;
  db: Db;
  events: Events;
  secrets: Secrets;
  cpu: CpuPool;
}
