// A firm's portfolio on the embedded database, from its first drop to rest. With BENCH_BASELINE, another build's main.js, it compares the two instead.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { zipSync } from 'fflate';
import { addDays } from '../lib/domain/calendar-date.ts';
import { rutFromBody } from '../lib/domain/rut.ts';
import { buildParameters, entryAt } from '../server/tax/index.ts';
import { inventFiles } from '../server/tax/invented/index.ts';
import { type Client, succeeded } from '../tests/support/client.ts';
import { monthsAgo, TODAY } from '../tests/support/invented-subjects.ts';
import { startServer, type TestServer } from '../tests/support/server.ts';
import { createStorage } from '../tests/support/storage.ts';
import { evaluation, runsOf } from './evaluation.ts';
import { cpuSeconds, mebibytes } from './server-usage.ts';
import { median, ms, percentile, report, timed } from './timing.ts';

const SCALE = Number(process.env.BENCH_SCALE ?? 1);
const CLIENTS = Math.max(3, Math.round(150 * SCALE));
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
const NEXT_UTM = Math.round(entryAt(buildParameters(), 'utm', '2026-12')[1] * 1.003);
const LARGE_UPLOAD_BYTES = 150e6 * SCALE;

const rutOf = (seed: number) => rutFromBody(76_000_000 + seed);
const seeds = (from: number, count: number) => Array.from({ length: count }, (_, index) => from + index);

/** Each month's two registers and one F29 table for each client. One client in three has faults. */
function archiveOf(clients: number[], documentsPerMonth = 300, level: 0 | 1 = 1): Uint8Array {
  const files = clients.flatMap((seed) => {
    const faults =
      seed % 3 ? {} : { 'sales-left-out': [monthsAgo(3), monthsAgo(9)], 'credit-overclaimed': [monthsAgo(5)] };
    const recipe = {
      seed,
      rut: rutOf(seed),
      lastPeriod: monthsAgo(2),
      today: TODAY,
      months: 36,
      documentsPerMonth,
      receipts: false,
      faults,
    };
    return [...inventFiles(recipe)].filter(({ name }) => !name.includes('RESUMEN'));
  });
  return zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])), { level });
}

async function firmOn(server: TestServer, clients: number[]): Promise<Client> {
  const user = await server.signUp();
  succeeded(await user.post('/api/risk-subjects/batch', { subjects: clients.map((seed) => ({ rut: rutOf(seed) })) }));
  return user;
}

/** On a data folder that the server itself creates, as a new user's is. */
async function withServer<Result>(main: string | undefined, measure: (server: TestServer) => Promise<Result>) {
  const storage = await createStorage('embedded');
  rmSync(join(storage.dataDir, 'database'), { recursive: true });
  const server = await startServer({ storage, main, env: { SERENO_ACCESS_TTL_S: '86400' } });
  return measure(server).finally(() => server.stop().then(storage.remove));
}

const clients = seeds(1, CLIENTS);
const archive = archiveOf(clients);

async function drop(server: TestServer) {
  const user = await firmOn(server, clients);
  const before = cpuSeconds(server);
  const wall = await timed(async () => succeeded(await user.upload('cartera.zip', archive)));
  return { user, wall, cpu: cpuSeconds(server) - before };
}

async function bytesStored(server: TestServer): Promise<number> {
  const tables = `select sum(pg_total_relation_size(relid)) as bytes from pg_stat_user_tables where schemaname = 'public'`;
  return Number((await server.sql(tables))[0].bytes);
}

async function firstRuns(server: TestServer, user: Client): Promise<number> {
  const before = await bytesStored(server);
  console.log(`Evaluating ${CLIENTS} clients: ${ms(await timed(() => evaluation(user, '/api/pipelines/batch', {})))}`);
  return (await bytesStored(server)) - before;
}

async function laterRuns(server: TestServer, user: Client, bytesOfFirst: number): Promise<void> {
  const days = [1, 2, 3, 4];
  const before = await bytesStored(server);
  for (const day of days) {
    await server.setClock(addDays(TODAY, day));
    await evaluation(user, '/api/pipelines/batch', {});
  }
  const [first, later] = [bytesOfFirst, ((await bytesStored(server)) - before) / days.length].map((bytes) =>
    Math.round(bytes / CLIENTS),
  );
  report('Stored by a run of a later day against the first', later / first, 0.2, `${later} against ${first} bytes`);
}

async function atRest(server: TestServer): Promise<void> {
  await sleep(120_000);
  const [memory, before] = [mebibytes(server, 'VmRSS'), cpuSeconds(server)];
  await sleep(60_000);
  console.log(`Memory two minutes after work: ${memory} MiB (target: at most 450)`);
  console.log(`CPU while idle: ${(cpuSeconds(server) - before).toFixed(2)} s a minute (target: at most 0.6)`);
}

/** Times `ask` over and over while some work lasts. */
async function timesDuring(work: Promise<unknown>, ask: () => Promise<unknown>): Promise<number[]> {
  let working = true;
  const done = work.finally(() => {
    working = false;
  });
  const times = [];
  while (working) {
    times.push(await timed(ask));
    await sleep(50);
  }
  await done;
  return times;
}

async function listDuringBackup(server: TestServer, user: Client): Promise<void> {
  const list = async () => succeeded(await user.get('/api/risk-subjects?limit=15'));
  const idle = percentile(await timesDuring(sleep(10_000), list), 0.95);
  const times = await timesDuring(server.cli(['backup', join(server.dataDir, 'respaldo')]), list);
  const busy = percentile(times, 0.95);
  report(
    'List p95 during a backup',
    busy / idle,
    3,
    `${ms(busy)} against ${ms(idle)}; longest wait ${ms(Math.max(...times))}`,
  );
}

async function runDuringDrops(server: TestServer, user: Client): Promise<void> {
  const [{ id }] = succeeded(await user.get('/api/risk-subjects?limit=1')).riskSubjects;
  const run = () => evaluation(user, '/api/pipelines', { riskSubjectId: id });
  const idle = median(await timesDuring(sleep(5000), run));
  const others = [await firmOn(server, clients), await firmOn(server, clients)];
  const busy = median(
    await timesDuring(
      Promise.all(others.map(async (other) => succeeded(await other.upload('cartera.zip', archive)))),
      run,
    ),
  );
  report('One run during two drops of the firm', busy / idle, 3, `${ms(busy)} against ${ms(idle)}`);
}

async function largeUploads(server: TestServer): Promise<void> {
  const BYTES_PER_DOCUMENT = 150;
  const large = archiveOf([0], Math.round(LARGE_UPLOAD_BYTES / BYTES_PER_DOCUMENT / 36), 0);
  const users = await Promise.all(seeds(0, 6).map(() => firmOn(server, [0])));
  await Promise.all(users.map(async (user) => succeeded(await user.upload('registros.zip', large))));
  console.log(
    `Peak memory of six uploads of ${Math.round(large.length / 1e6)} MB at once: ${mebibytes(server, 'VmHWM')} MiB (target: at most 1430)`,
  );
}

/** The drop, and then every client evaluated again after a new value. The last release has to be asked to. */
async function dropAndAgain(server: TestServer, isBaseline: boolean) {
  const { user, cpu } = await drop(server);
  await evaluation(user, '/api/pipelines/batch', {});
  const again = await timed(() =>
    runsOf(user, CLIENTS, async () => {
      succeeded(
        await user.post('/api/parameters', { table: 'utm', key: '2027-01', value: NEXT_UTM, source: 'Inventada' }),
      );
      if (isBaseline) succeeded(await user.post('/api/pipelines/refresh', {}));
    }),
  );
  return { cpu, again };
}

async function against(baseline: string): Promise<void> {
  const [theirs, ours] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    theirs.push(await withServer(baseline, (server) => dropAndAgain(server, true)));
    ours.push(await withServer(undefined, (server) => dropAndAgain(server, false)));
  }
  const medians = (key: string) => [ours, theirs].map((rounds) => median(rounds.map((round) => round[key])));
  const [[cpu, theirCpu], [again, theirAgain]] = [medians('cpu'), medians('again')];
  report(
    "The drop's CPU against the baseline's",
    cpu / theirCpu,
    1.25,
    `${cpu.toFixed(1)} s against ${theirCpu.toFixed(1)} s`,
  );
  report("Evaluating again against the baseline's", again / theirAgain, 0.6, `${ms(again)} against ${ms(theirAgain)}`);
}

if (process.env.BENCH_BASELINE) {
  await against(process.env.BENCH_BASELINE);
  process.exit();
}
await withServer(undefined, async (server) => {
  const { user, wall, cpu } = await drop(server);
  console.log(`The drop of ${CLIENTS} clients: ${ms(wall)}, and ${cpu.toFixed(1)} s of CPU`);
  const bytesOfFirstRuns = await firstRuns(server, user);
  await atRest(server);
  await laterRuns(server, user, bytesOfFirstRuns);
  await listDuringBackup(server, user);
  await runDuringDrops(server, user);
});
await withServer(undefined, largeUploads);
