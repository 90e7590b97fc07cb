import { appendFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Zip, ZipDeflate } from 'fflate';
import { checkDigitOf } from '../lib/domain/rut.ts';
import { runSereno } from '../tests/support/sereno-process.ts';
import { scratchFolder } from '../tests/support/storage.ts';

const ROWS = Math.round(3_400_000 * Number(process.env.BENCH_SCALE ?? 1));
const ROWS_PER_CHUNK = 20_000;
const TARGET_MB = 1000;

const TRADES = ['COMERCIAL', 'TRANSPORTES', 'VIÑA', 'CONSTRUCTORA', 'SOCIEDAD AGRICOLA', 'SERVICIOS', 'INVERSIONES'];

const scrambled = (seed: number) => (Math.imul(seed, 2_654_435_761) >>> 0).toString(36).toUpperCase();

/** Unsorted, and about as long as a row of the real list. */
function row(index: number): string {
  const body = 50_000_000 + ((index * 7_919_003) % 49_000_001);
  const name = `${TRADES[index % TRADES.length]} ${scrambled(index)} ${scrambled(body)} LIMITADA`;
  const date = (year: number) => `${10 + (index % 19)}-0${1 + (body % 9)}-${year}`;
  return `${body}\t${checkDigitOf(body)}\t212\t${name}\t${date(1990 + (body % 30))}\t${index % 4 ? '' : date(2024)}\n`;
}

function writeList(path: string): void {
  const zip = new Zip((_, bytes) => appendFileSync(path, bytes));
  const member = new ZipDeflate('PUB_NOMBRES_PJ.txt', { level: 1 });
  zip.add(member);
  member.push(Buffer.from('RUT\tDV\tCOD_SUBTIPO\tRAZON_SOCIAL\tFECHA_INICIO_VIG\tFECHA_TG_VIG\n'));
  for (let from = 0; from < ROWS; from += ROWS_PER_CHUNK) {
    const rows = Array.from({ length: Math.min(ROWS_PER_CHUNK, ROWS - from) }, (_, offset) => row(from + offset));
    member.push(Buffer.from(rows.join('')), from + ROWS_PER_CHUNK >= ROWS);
  }
  zip.end();
}

const REPORT_PEAK = `process.on('exit', () => console.log('peak', process.resourceUsage().maxRSS))`;

// The worst case: with no server running and no database yet, the command creates and holds the embedded one itself.
const folder = scratchFolder();
try {
  const path = join(folder, 'PUB_NOMBRES_PJ.zip');
  writeList(path);
  const start = performance.now();
  const { status, stdout, stderr } = await runSereno(['registry', 'import', path], {
    SERENO_DATA_DIR: join(folder, 'data'),
    NODE_OPTIONS: `--import="data:text/javascript,${encodeURIComponent(REPORT_PEAK)}"`,
  });
  if (status !== 0) throw new Error(stderr);
  const peakMb = (Math.max(...[...stdout.matchAll(/peak (\d+)/g)].map(([, kib]) => Number(kib))) * 1024) / 1e6;
  const detail = `${Math.round(peakMb)} MB; a ZIP of ${Math.round(statSync(path).size / 1e6)} MB in ${Math.round((performance.now() - start) / 1000)} s`;
  console.log(
    `Peak memory of importing ${ROWS} rows, against 1 GB: ${(peakMb / TARGET_MB).toFixed(2)}x (target: under 1x; ${detail})`,
  );
} finally {
  rmSync(folder, { recursive: true, force: true });
}
