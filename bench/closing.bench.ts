import { zipSync } from 'fflate';
import { identityOf, inventFiles } from '../server/tax/invented/index.ts';
import { succeeded } from '../tests/support/client.ts';
import { monthsAgo } from '../tests/support/clock.ts';
import { startServer } from '../tests/support/server.ts';
import { median, ms, timed } from './timing.ts';

const CLIENTS = 150;
const [WARM_UP, ROUNDS] = [20, 60];
const TARGET = 3;

const period = monthsAgo(1);

/** Half have filed the month. */
const recipes = Array.from({ length: CLIENTS }, (_, index) => ({
  seed: index + 1,
  lastPeriod: period,
  months: 4,
  faults: index % 2 ? { 'return-not-given': [period] } : {},
}));

const server = await startServer({ env: { SERENO_ACCESS_TTL_S: '86400', SERENO_LOG_LEVEL: 'warn' } });
try {
  const client = await server.signUp();
  const get = async (path: string) => succeeded(await client.get(path));
  const { results } = succeeded(await client.post('/api/risk-subjects/batch', { subjects: recipes.map(identityOf) }));
  const riskSubjectIds = results.map(({ id }) => id);
  const files = recipes.flatMap((recipe) => [...inventFiles(recipe)]).map(({ name, bytes }) => [name, bytes]);
  succeeded(await client.upload('todo.zip', zipSync(Object.fromEntries(files))));
  const drafting = await timed(async () =>
    succeeded(await client.post('/api/closing/drafts', { period, riskSubjectIds })),
  );
  for (const id of riskSubjectIds)
    for (const step of ['reviewed', 'told'])
      succeeded(await client.put(`/api/risk-subjects/${id}/closing/${period}/${step}`, {}));
  // What the server's own upkeep does within a minute.
  await server.sql('vacuum analyze');

  const paths = ['/api/closing', `/api/risk-subjects?limit=${CLIENTS}`, '/api/risk-subjects?limit=15'];
  const times = paths.map(() => []);
  for (let round = 0; round < WARM_UP + ROUNDS; round++)
    for (const [index, path] of paths.entries()) times[index].push(await timed(() => get(path)));
  const [board, list, page] = times.map((all) => median(all.slice(WARM_UP)));
  console.log(
    `The board of ${CLIENTS} clients, against their list: ${(board / list).toFixed(2)}x (target: at most ${TARGET}x; ${ms(board)} against ${ms(list)})`,
  );
  console.log(`Against one page of 15: ${(board / page).toFixed(2)}x (${ms(page)})`);
  console.log(`Drafting them all, once: ${ms(drafting)}`);
} finally {
  await server.stop();
}
