import { sql } from 'drizzle-orm';
import { type DrizzleTransactionLike, fromDrizzle, fromPglite, PgBoss } from 'pg-boss';
import type { Logger } from 'pino';
import type { Connection } from './database/connect.ts';
import { rootCause } from './failures.ts';
import { type Job, type JobContext, openQueue } from './queue.ts';
import type { Services } from './services.ts';
import { queuesWithDueJobs, unfinishedJobs } from './unfinished-jobs.ts';

const GIVEN_UP = 'given-up';
const DAY_SECONDS = 86_400;

/** A dead worker misses its heartbeat, and another takes its job within some 15 s. */
const QUEUE_OPTIONS = {
  notify: true,
  heartbeatSeconds: 10,
  expireInSeconds: DAY_SECONDS / 2,
  retryLimit: 10,
  retryDelay: 1,
  retryBackoff: true,
  retryDelayMax: 8,
  deleteAfterSeconds: DAY_SECONDS,
};

/** A new job announces itself. For those that wait for a time, one query serves all workers, which costs far less at rest. */
const POLLING = { pollingIntervalSeconds: 2, notifyPollingIntervalSeconds: 600, includeMetadata: true } as const;
const DUE_JOBS_INTERVAL_MS = 2000;

function createBoss(connection: Connection): PgBoss {
  // Only on PostgreSQL can another process die with a job in its hands.
  const watchSeconds = connection.kind === 'embedded' ? 600 : 5;
  const shared = {
    useListenNotify: true,
    schedule: false,
    superviseIntervalSeconds: watchSeconds,
    monitorIntervalSeconds: watchSeconds,
    monitorVacuum: false,
    // Sereno uses no flows of jobs.
    flowIntervalSeconds: 3600,
  };
  return connection.kind === 'embedded'
    ? new PgBoss({ ...shared, db: fromPglite(connection.client), backend: 'pglite' })
    : new PgBoss({ ...shared, connectionString: connection.url, max: 5, application_name: 'sereno-jobs' });
}

export async function startJobRunner(connection: Connection, jobs: Job[], log: Logger) {
  const boss = createBoss(connection);
  boss.on('error', (err) => log.warn({ err }, 'job queue error'));
  await boss.start();
  await boss.createQueue(GIVEN_UP, { ...QUEUE_OPTIONS, retryLimit: 1000 });
  for (const job of jobs) {
    await boss.createQueue(job.name, {
      ...QUEUE_OPTIONS,
      policy: job.coalesces ? 'short' : 'standard',
      ...(job.giveUp && { deadLetter: GIVEN_UP }),
    });
    // Fills pg-boss's cache: a miss inside a transaction would query outside it, and deadlock PGlite.
    await boss.findJobs(job.name, { limit: 1 });
  }
  const stopping = new AbortController();

  const workers: { id: string; name: string }[] = [];
  const repeating: NodeJS.Timeout[] = [];
  let waking: NodeJS.Timeout | undefined;

  async function wakeForDueJobs(): Promise<void> {
    const due = await queuesWithDueJobs(connection.db).catch((): string[] => []);
    for (const { id, name } of workers) if (due.includes(name)) boss.notifyWorker(id);
    waking?.refresh();
  }

  async function addWorker(name: string, run: (data: object, source: string | null) => unknown, batchSize = 1) {
    const options = { ...POLLING, batchSize };
    const workerId: string = await boss.work<object, void, typeof options>(name, options, async (taken) => {
      // Otherwise it waits out its polling interval between two waiting jobs.
      boss.notifyWorker(workerId);
      let failure: Error | undefined;
      for (const job of taken)
        try {
          log.debug({ job: name }, 'job started');
          await run(job.data ?? {}, job.sourceName);
        } catch (err) {
          if (!stopping.signal.aborted) log.error({ err, job: name }, 'job failed');
          // pg-boss stores what is thrown.
          failure = new Error(rootCause(err).name);
        }
      if (failure) throw failure;
    });
    workers.push({ id: workerId, name });
  }

  openQueue(async (tx, job, data, { priority, delaySeconds: startAfter, key: singletonKey } = {}) => {
    const inserts = [data].flat().map((each) => ({ data: each as object, priority, startAfter, singletonKey }));
    if (inserts.length > 0)
      await boss.insert(job.name, inserts, { db: fromDrizzle(tx as DrizzleTransactionLike, sql) });
  });

  return {
    async work(services: Services) {
      const context: JobContext = { services, signal: stopping.signal };
      const cpu = { ...services.cpu, run: services.cpu.runInBackground };
      const inBackground: JobContext = { ...context, services: { ...services, cpu } };
      // Only this process can hold the embedded database, so an active job's worker is dead: no need to wait for its heartbeat.
      if (connection.kind === 'embedded')
        for (const job of await unfinishedJobs(connection.db)) if (job.active) await boss.fail(job.queue, job.id);
      await addWorker(GIVEN_UP, (data, sourceName) =>
        jobs.find((job) => job.name === sourceName)?.giveUp?.(data, context),
      );
      for (const job of jobs) {
        for (let worker = 0; worker < (job.concurrency ?? 1); worker++)
          await addWorker(job.name, (data) => job.run(data, job.background ? inBackground : context), job.batchSize);
        if (!job.everyMinutes) continue;
        const send = () => boss.send(job.name, {}).catch((err) => log.warn({ err }, 'job queue error'));
        await send();
        repeating.push(setInterval(send, job.everyMinutes * 60_000));
      }
      waking = setTimeout(wakeForDueJobs, DUE_JOBS_INTERVAL_MS);
    },
    /** Lets jobs under way finish; one that takes longer is told to stop, and resumes later. */
    async stopWorking(patienceMs: number) {
      for (const timer of [waking, ...repeating]) clearTimeout(timer);
      waking = undefined;
      const impatience = setTimeout(() => stopping.abort(), patienceMs);
      await Promise.all([GIVEN_UP, ...jobs.map((job) => job.name)].map((name) => boss.offWork(name, { wait: true })));
      clearTimeout(impatience);
    },
    close: () => boss.stop(),
  };
}
