import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inventFiles } from '../server/tax/invented/index.ts';
import { SERENO } from '../tests/support/sereno-process.ts';

const DOCUMENTS = 1_000_000 * Number(process.env.BENCH_SCALE ?? 1);
const MONTHS = 36;
const ROUNDS = 5;
const DUCKDB = '@duckdb/node-api@1.5.6-r.1';
/** Outside the project, so that no install of Sereno carries it. */
const DUCKDB_FOLDER = join(tmpdir(), 'sereno-bench-duckdb');
const PRINT_PEAK = `data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))`;

const baseline = (name: string) => fileURLToPath(new URL(`baselines/${name}.mjs`, import.meta.url));
const assess = (folder: string) => [SERENO, 'assess', folder, '--as-of', '2026-12-15', '--json'];

/** A taxpayer with faults, and the bulk lists for its suppliers, so that every rule has work to do. */
function writeTaxpayer(folder: string, documents: number): string {
  mkdirSync(folder);
  const suppliers = new Set<string>();
  const files = inventFiles({
    seed: 8,
    lastPeriod: '2026-10',
    months: MONTHS,
    documentsPerMonth: Math.ceil(documents / MONTHS),
    faults: {
      'sales-left-out': ['2025-03', '2026-06'],
      'credit-overclaimed': ['2025-08'],
      'repeated-invoice': ['2026-02'],
      'stale-credit': ['2026-04'],
      'wrong-rate': ['2026-05'],
      'late-credit-note': ['2026-07'],
    },
  });
  for (const { name, bytes } of files) {
    writeFileSync(join(folder, name), bytes);
    if (!name.startsWith('RCV_COMPRA')) continue;
    for (const [, body, digit] of Buffer.from(bytes)
      .toString()
      .matchAll(/;(\d+)-([\dK]);/g))
      suppliers.add(`${body}\t${digit}`);
  }
  const list = (name: string, header: string, cells: string) =>
    writeFileSync(
      join(folder, name),
      [`RUT\tDV\t${header}`, ...[...suppliers].map((rut) => `${rut}\t${cells}`)].join('\n'),
    );
  list(
    'PUB_NOMBRES_PJ.txt',
    'COD_SUBTIPO\tRAZON_SOCIAL\tFECHA_INICIO_VIG\tFECHA_TG_VIG',
    '212\tINVENTADA SPA\t03-05-2012\t',
  );
  list('PUB_NOM_ACTECOS.txt', 'CODIGO ACTIVIDAD\tDESC. ACTIVIDAD ECONOMICA\tFECHA', '475201\tFERRETERIA\t03-05-2012');
  return folder;
}

function hasDuckDb(): boolean {
  if (existsSync(join(DUCKDB_FOLDER, 'node_modules/@duckdb/node-api'))) return true;
  const install = `npm install --silent --no-audit --no-fund --ignore-scripts --prefix "${DUCKDB_FOLDER}" ${DUCKDB}`;
  return spawnSync(install, { shell: true, timeout: 300_000 }).status === 0;
}

/** A whole process, from start to exit. */
function run(args: string[]) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', PRINT_PEAK, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(`${args.join(' ')} failed:\n${stderr}`);
  return {
    seconds: (performance.now() - start) / 1000,
    peakMiB: Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024,
    stdout,
  };
}

const root = mkdtempSync(join(tmpdir(), 'sereno-bench-'));
try {
  const [whole, tenth] = [
    writeTaxpayer(join(root, 'whole'), DOCUMENTS),
    writeTaxpayer(join(root, 'tenth'), DOCUMENTS / 10),
  ];
  const commands = [assess(whole), [baseline('split-and-sum'), whole], assess(tenth)];
  if (hasDuckDb()) commands.push([baseline('duckdb-group-by'), whole, DUCKDB_FOLDER]);
  // In turns, so that a slow spell of the machine falls on all alike.
  const rounds = Array.from({ length: ROUNDS }, () => commands.map(run));
  const [sereno, bare, small, duckDb] = commands.map(
    (_, at) => rounds.map((round) => round[at]).sort((a, b) => a.seconds - b.seconds)[ROUNDS >> 1],
  );
  if (duckDb && duckDb.stdout !== bare.stdout)
    throw new Error(`The baselines disagree: ${duckDb.stdout} and ${bare.stdout}`);

  const against = (a: { seconds: number }, b: { seconds: number }) =>
    `${(a.seconds / b.seconds).toFixed(2)}x, ${a.seconds.toFixed(2)} s against ${b.seconds.toFixed(2)} s`;
  console.log(`sereno assess on ${JSON.parse(sereno.stdout).documents} documents, median of ${ROUNDS} runs`);
  console.log(`Against the bare script: ${against(sereno, bare)} (target: at most 1.25x)`);
  console.log(
    `Peak memory: ${Math.max(...rounds.map(([first]) => first.peakMiB)).toFixed(0)} MiB (target: at most 300 MiB)`,
  );
  console.log(`Against a tenth of the documents: ${against(sereno, small)} (target: at most 11x)`);
  if (!duckDb) console.log(`DuckDB: not measured, since ${DUCKDB} could not be installed`);
  else
    console.log(`Against DuckDB on one thread: ${against(sereno, duckDb)}; the bare script: ${against(bare, duckDb)}`);
} finally {
  rmSync(root, { recursive: true });
}
