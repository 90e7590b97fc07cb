import { zipSync } from 'fflate';
import { rutFromBody } from '../lib/domain/rut.ts';
import { loadParts } from '../server/features/records/files/load.ts';
import { openDatabase } from '../server/infra/open-database.ts';
import { readSettings } from '../server/infra/settings.ts';
import { assess, buildParameters } from '../server/tax/index.ts';
import { identityOf, inventFiles, type TaxpayerRecipe } from '../server/tax/invented/index.ts';
import { decodeStoredParts } from '../server/tax/stored/part.ts';
import { type Client, succeeded } from '../tests/support/client.ts';
import { monthsAgo, TODAY } from '../tests/support/invented-subjects.ts';
import { startServer, type TestServer } from '../tests/support/server.ts';
import { evaluation } from './evaluation.ts';
import { median, ms, percentile, report, timed } from './timing.ts';

const SCALE = Number(process.env.BENCH_SCALE ?? 1);
const MONTHS = 36;
const PORTFOLIO = Math.max(3, Math.round(150 * SCALE));
const FILES_PER_UPLOAD = 40;
const ROUNDS = 3;
const BATCH_ROUNDS = 5;

/** One taxpayer in three has faults, whose evidence is whole months of documents. */
const recipeOf = (seed: number, documents: number): TaxpayerRecipe => ({
  seed,
  rut: rutFromBody(76_000_000 + seed),
  lastPeriod: monthsAgo(2),
  today: TODAY,
  months: MONTHS,
  documentsPerMonth: Math.ceil(documents / MONTHS),
  faults: seed % 3 ? {} : { 'sales-left-out': [monthsAgo(3), monthsAgo(9)], 'credit-overclaimed': [monthsAgo(5)] },
});

async function addWithFiles(client: Client, recipe: TaxpayerRecipe) {
  const subject = await client.addSubject(identityOf(recipe).rut);
  const files = [...inventFiles(recipe)].map(({ name, bytes }) => [name, bytes]);
  const perUpload = recipe.documentsPerMonth > 1000 ? FILES_PER_UPLOAD : files.length;
  for (let from = 0; from < files.length; from += perUpload) {
    const archive = zipSync(Object.fromEntries(files.slice(from, from + perUpload)), { level: 1 });
    succeeded(await client.upload('archivos.zip', archive));
  }
  return subject;
}

async function addEmpty(client: Client, count: number): Promise<void> {
  const subjects = Array.from({ length: count }, (_, index) => ({ rut: rutFromBody(77_000_000 + index) }));
  succeeded(await client.post('/api/risk-subjects/batch', { subjects }));
}

async function listDuringALargeRun(server: TestServer): Promise<void> {
  const client = await server.signUp();
  const documents = 1_000_000 * SCALE;
  await addEmpty(client, 150);
  const { id } = await addWithFiles(client, recipeOf(0, documents));
  const list = () => timed(async () => succeeded(await client.get('/api/risk-subjects?limit=15')));
  const [idle, busy] = [[], []];
  for (let request = 0; request < 200; request++) await list();
  for (let round = 0; round < ROUNDS; round++) {
    for (let request = 0; request < 200; request++) idle.push(await list());
    let running = true;
    const run = evaluation(client, '/api/pipelines', { riskSubjectId: id }).finally(() => {
      running = false;
    });
    while (running) busy.push(await list());
    await run;
  }
  const [during, atRest] = [percentile(busy, 0.95), percentile(idle, 0.95)];
  const detail = `${ms(during)} against ${ms(atRest)}; slowest of ${busy.length}: ${ms(Math.max(...busy))}`;
  report(`List p95 during a run of ${documents} documents`, during / atRest, 4, detail);
}

/** The engine alone, in this process, on records that are already decoded. */
async function engineTime(server: TestServer, subjects: { id: string; rut: string }[]): Promise<number> {
  const connection = await openDatabase(readSettings(server.env), { shared: true });
  const parameters = buildParameters();
  let total = 0;
  for (const { id, rut } of subjects) {
    const records = {
      rut,
      profile: {},
      suppliers: new Map(),
      parts: decodeStoredParts(await loadParts(connection.db, id)),
    };
    total += await timed(() => assess(records, TODAY, parameters));
  }
  await connection.close();
  return total;
}

async function wholePortfolio(server: TestServer): Promise<void> {
  const [full, empty] = [await server.signUp(), await server.signUp()];
  const subjects = [];
  for (let seed = 1; seed <= PORTFOLIO; seed++) subjects.push(await addWithFiles(full, recipeOf(seed, 5000)));
  await addEmpty(empty, PORTFOLIO);
  const rounds = [];
  for (let round = 0; round < BATCH_ROUNDS; round++) {
    const overhead = await timed(() => evaluation(empty, '/api/pipelines/batch', {}));
    const batch = await timed(() => evaluation(full, '/api/pipelines/batch', {}));
    const engine = await engineTime(server, subjects);
    rounds.push({ overhead, batch, engine, ratio: (batch - overhead) / engine });
  }
  // A round's three times are taken together, as a machine's speed drifts from one minute to the next.
  const ratios = rounds.map(({ ratio }) => ratio);
  const { overhead, batch, engine, ratio } = rounds[ratios.indexOf(median(ratios))];
  const spread = `rounds from ${Math.min(...ratios).toFixed(2)}x to ${Math.max(...ratios).toFixed(2)}x`;
  const detail = `${ms(batch)}, less ${ms(overhead)} of empty pipelines, against ${ms(engine)}; ${spread}`;
  report(`${PORTFOLIO} taxpayers of 5,000 documents against the engine`, ratio, 2, detail);
}

for (const measure of [listDuringALargeRun, wholePortfolio]) {
  const server = await startServer({ env: { SERENO_ACCESS_TTL_S: '86400' } });
  await measure(server).finally(() => server.stop());
}
