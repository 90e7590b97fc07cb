import { zipSync } from 'fflate';
import { rutFromBody } from '../lib/domain/rut.ts';
import { RULES_VERSION } from '../server/tax/index.ts';
import { identityOf, inventFiles } from '../server/tax/invented/index.ts';
import { succeeded } from '../tests/support/client.ts';
import { TODAY } from '../tests/support/clock.ts';
import { startServer } from '../tests/support/server.ts';
import { ms, percentile, report, timed } from './timing.ts';

const SCALE = Number(process.env.BENCH_SCALE ?? 1);
const [FEW, MANY] = [100, Math.max(100, Math.round(10_000 * SCALE))];
const [WARM_UP, ROUNDS] = [20, 60];

const TRADES = ['Comercial', 'Transportes', 'Viña', 'Constructora', 'Agrícola', 'Servicios', 'Inversiones'];
const PLACES = [
  'Ñuble',
  'Los Aromos',
  'del Maule',
  'Río Claro',
  'Andina',
  'El Peñón',
  'Pacífico',
  'Quillay',
  'Austral',
  'Lircay',
  'Tamarugal',
];
const DASHBOARD = [
  'statistics/portfolio',
  'portfolio',
  'deadlines/upcoming',
  'chart/portfolio',
  'news/highlights',
  'statistics/soothsayer',
];

const rutOf = (index: number) => rutFromBody(76_000_000 + index * 137);
const nameOf = (index: number) =>
  `${TRADES[index % TRADES.length]} ${PLACES[index % PLACES.length]} ${(index * 7919 + 50_000).toString(36)} SpA`;

/** Nine in ten have a finished run in this month and in each of the two before, written directly: evaluating 10,000 would measure something else. */
const ASSESS_MOST = [
  `insert into pipelines (workspace_id, risk_subject_id, status, as_of, trigger, created_by, created_at, finished_at, rules_version, level, score,
     exposure, contingent_exposure, periods_reconciled, periods_in_range, newsworthy, change)
   select workspace_id, id, 5, ran::date, 'user', 'Ana Lista', ran, ran, '${RULES_VERSION}', (array['low', 'medium', 'high', 'critical'])[n % 4 + 1],
     n % 4 * 25 + n % 20, n % 4 * n, n % 3 * n, 12, 12, true, jsonb_build_object('previous', null, 'new', n % 4, 'changed', 0, 'resolved', 0)
   from (select *, abs(hashtext(rut)) % 1000000 as n from risk_subjects) subjects,
     generate_series('${TODAY} 12:00Z'::timestamptz - interval '64 days', '${TODAY} 12:00Z', interval '32 days') runs(ran)
   where n % 10 > 0 order by runs.ran`,
  `update standings set latest_pipeline_id = p.id, status = 5, assessed_pipeline_id = p.id, assessed_at = p.finished_at, as_of = p.as_of,
     rules_version = p.rules_version, level = p.level, score = p.score, exposure = p.exposure, contingent_exposure = p.contingent_exposure,
     exposure_by_tax = jsonb_build_object('iva', p.exposure), finding_count = (p.change ->> 'new')::int, data_updated_at = p.finished_at,
     periods_reconciled = 12, periods_in_range = 12
   from pipelines p where p.risk_subject_id = standings.risk_subject_id and p.as_of = '${TODAY}'`,
  `update risk_subjects set segment = (array['micro', 'small', 'medium'])[score::int % 3 + 1],
     activity_type = 'VENTA AL POR MAYOR DE OTROS PRODUCTOS N.C.P.',
     primary_office = (array['Ñuñoa', 'Valparaíso', 'Santiago Centro'])[score::int % 3 + 1]
   from standings where risk_subject_id = id and score is not null`,
  // What the server's own upkeep does within a minute.
  'vacuum analyze',
];

/** Each portfolio has a server of its own, so that the small one does not pay for the large one's rows. */
async function portfolioOf(size: number) {
  const server = await startServer({ env: { SERENO_ACCESS_TTL_S: '86400', SERENO_LOG_LEVEL: 'warn' } });
  const client = await server.signUp();
  const subjects = Array.from({ length: size }, (_, index) => ({ rut: rutOf(index), name: nameOf(index) }));
  const { results } = succeeded(await client.post('/api/risk-subjects/batch', { subjects }));
  for (const statement of ASSESS_MOST) await server.sql(statement);
  const get = async (path: string) => succeeded(await client.get(path));
  return {
    server,
    client,
    list: (query = '') => get(`/api/risk-subjects?limit=15&${query}`),
    dashboard: () => Promise.all(DASHBOARD.map((route) => get(`/api/dashboard/${route}`))),
    edit: (round: number) =>
      client.patch('/api/risk-subjects/update', { id: results[0].id, primaryOffice: `Oficina ${round}` }),
  };
}

type Portfolio = Awaited<ReturnType<typeof portfolioOf>>;
type Step = (portfolio: Portfolio, round: number) => Promise<unknown>;
type Case = [name: string, timed: Step, before?: Step];

const search =
  (textOf: (round: number) => string): Step =>
  (portfolio, round) =>
    portfolio.list(`searchString=${encodeURIComponent(textOf(round))}`);

const CASES: Case[] = [
  ['List by name', ({ list }) => list()],
  ['List by exposure', ({ list }) => list('sortBy=exposure&order=desc')],
  ['List by level', ({ list }) => list('sortBy=level&order=desc')],
  ['List by date added', ({ list }) => list('sortBy=createdAt&order=desc')],
  ['List by RUT', ({ list }) => list('sortBy=rut')],
  ...['riskSubjectType', 'segment', 'activityType', 'primaryOffice', 'status', 'exposure', 'dataUpdatedAt'].map(
    (column): Case => [`List by ${column}, ascending`, ({ list }) => list(`sortBy=${column}&order=asc`)],
  ),
  ['List filtered by segment and level', ({ list }) => list('segment=small,medium&level=high')],
  ['Search for one name', search((round) => nameOf(round).split(' ').at(-2))],
  ['Search for a common word', search((round) => TRADES[round % TRADES.length])],
  ['Search for a RUT', search(rutOf)],
  ['Dashboard', ({ dashboard }) => dashboard()],
  ['Dashboard, first load after a change', ({ dashboard }) => dashboard(), ({ edit }, round) => edit(round)],
];

async function compare(few: Portfolio, many: Portfolio): Promise<void> {
  for (const [name, step, before] of CASES) {
    const times = [[], []];
    for (let round = 0; round < WARM_UP + ROUNDS; round++)
      for (const [index, portfolio] of [few, many].entries()) {
        await before?.(portfolio, round);
        times[index].push(await timed(() => step(portfolio, round)));
      }
    const [small, large] = times.map((all) => percentile(all.slice(WARM_UP), 0.5));
    report(`${name}, ${MANY} taxpayers against ${FEW}`, large / small, 5, `${ms(large)} against ${ms(small)}`);
  }
}

async function listDuringAnUpload({ client, list }: Portfolio): Promise<void> {
  const documents = 1_000_000 * SCALE;
  const recipe = { seed: 1, lastPeriod: '2026-10', months: 36, documentsPerMonth: Math.ceil(documents / 36) };
  await client.addSubject(identityOf(recipe).rut);
  const archive = zipSync(Object.fromEntries([...inventFiles(recipe)].map(({ name, bytes }) => [name, bytes])), {
    level: 1,
  });
  const [idle, busy] = [[], []];
  for (let request = 0; request < 300; request++) idle.push(await timed(list));
  let uploading = true;
  const upload = timed(async () => succeeded(await client.upload('todo.zip', archive))).finally(() => {
    uploading = false;
  });
  while (uploading) busy.push(await timed(list));
  const [during, atRest] = [percentile(busy, 0.95), percentile(idle, 0.95)];
  const detail = `${ms(during)} against ${ms(atRest)}; slowest of ${busy.length}: ${ms(Math.max(...busy))}; upload: ${ms(await upload)}`;
  report(`List p95 during an upload of ${documents} documents`, during / atRest, 4, detail);
}

const [few, many] = [await portfolioOf(FEW), await portfolioOf(MANY)];
try {
  await compare(few, many);
  await listDuringAnUpload(few);
} finally {
  await Promise.all([few.server.stop(), many.server.stop()]);
}
