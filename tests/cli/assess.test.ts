import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { afterAll, describe, expect, it } from 'vitest';
import { assessment as assessmentSchema } from '../../lib/contracts/assessment.ts';
import { formatPesos } from '../../lib/domain/pesos.ts';
import { inventFiles } from '../../server/tax/invented/index.ts';
import { clockAt } from '../support/clock.ts';
import { pdfPages } from '../support/read-back.ts';
import { runSereno, SERENO } from '../support/sereno-process.ts';

const root = mkdtempSync(join(tmpdir(), 'sereno-assess-'));
afterAll(() => rmSync(root, { recursive: true }));

const RECIPE = {
  seed: 5,
  rut: '76900101-8',
  lastPeriod: '2026-10',
  months: 6,
  faults: { 'sales-left-out': ['2026-07'] },
};
const SALES = 'RCV_VENTA_76900101-8_202610.csv';

function folderOf(recipe) {
  const folder = mkdtempSync(join(root, 'files-'));
  for (const { name, bytes } of inventFiles(recipe)) writeFileSync(join(folder, name), bytes);
  return folder;
}

const folder = folderOf(RECIPE);
const assess = (...args: string[]) => runSereno(['assess', '--as-of', '2026-12-15', ...args]);
const assessJson = async (...args: string[]) => JSON.parse((await assess('--json', ...args)).stdout);

describe('sereno assess', () => {
  it('marks its headline as provisional once a table has run out', async () => {
    const { stdout } = await runSereno(['assess', folder, '--as-of', '2027-02-15']);
    expect(stdout.split('\n\n')[1]).toMatch(/^.*\$.* \(provisional\)\n[\s\S]*faltan\s+valores\s+de/);
  });

  it('prints the assessment as JSON, the same from a folder and from a ZIP', async () => {
    const { status, stdout, stderr } = await assess(folder, '--json');
    expect([status, stderr]).toEqual([0, '']);
    const result = assessmentSchema.parse(JSON.parse(stdout));
    expect(result).toMatchObject({ rut: '76900101-8', asOf: '2026-12-15', documents: 144, problems: [] });
    expect(result.findings).toMatchObject([{ rule: 'debit-underdeclared', period: '2026-07' }]);

    const zip = join(root, 'todo.zip');
    writeFileSync(zip, zipSync(Object.fromEntries([...inventFiles(RECIPE)].map(({ name, bytes }) => [name, bytes]))));
    expect((await assessJson(zip)).exposure).toEqual(result.exposure);
  });

  it('prints a Spanish report, and writes the PDF beside it', async () => {
    const { exposure, findings } = await assessJson(folder);
    const pdf = join(root, 'informe.pdf');
    const { status, stdout } = await assess(folder, '--pdf', pdf);
    const conclusion = `El SII podría cobrar ${formatPesos(exposure.overall.determined.total)}.`;
    expect(status).toBe(0);
    for (const text of [
      'RUT 76.900.101-8',
      conclusion,
      '6 de 6 meses comparados',
      findings[0].basis,
      'no son la clasificación',
    ])
      expect(stdout).toContain(text);
    expect((await pdfPages(readFileSync(pdf)))[0]).toContain(conclusion);
  });

  it('is dated today in Santiago by default', async () => {
    const { asOf } = JSON.parse((await runSereno(['assess', folder, '--json'], clockAt('2027-01-05T01:00Z'))).stdout);
    expect(asOf).toBe('2027-01-04');
  });

  it('takes --rut and --period for a renamed file, and prints no $0 for what it cannot know', async () => {
    const renamed = join(root, 'ventas.csv');
    writeFileSync(renamed, readFileSync(join(folder, SALES)));
    expect((await assess(renamed)).status).toBe(2);
    const { status, stdout } = await assess(renamed, '--rut', '76.900.101-8', '--period', '2026-10');
    expect(status).toBe(0);
    expect(stdout).toContain('No hay datos suficientes');
    expect(stdout).not.toMatch(/\$0\b/);
  });

  it('reports an unreadable row on standard error and in problems, and still exits 0', async () => {
    const damaged = folderOf(RECIPE);
    const row = readFileSync(join(damaged, SALES), 'utf8')
      .split('\n')[1]
      .split(';')
      .with(0, '13')
      .with(5, '99999')
      .with(12, 'mucho');
    appendFileSync(join(damaged, SALES), `${row.join(';')}\n`);
    const { status, stdout, stderr } = await assess(damaged, '--json');
    expect(status).toBe(0);
    expect(JSON.parse(stdout).problems).toMatchObject([{ file: expect.stringContaining(SALES), line: 14 }]);
    expect(stderr).toContain(SALES);
  });

  it.each([
    [[], /Indica al menos un archivo/],
    [[join(root, 'nada')], /nada/],
    [[folder, '--rut', '76900100-K'], /76\.900\.100-K/],
    [[folder, '--rut', '76900101-1'], /dígito verificador/],
    [[folder, '--period', '2026-13'], /«2026-13» no es un período/],
    [[folder, '--as-of', '2026-02-30'], /--as-of/],
    [[folder, '--as-of', '0001-01-01'], /--as-of/],
    [[folder, '--jsno'], /--jsno/],
    [[folder, '--pdf', join(root, 'nada', 'x.pdf')], /la carpeta no existe/],
  ])('exits 2 with the cause, and no result (%#)', async (args, cause) => {
    const { status, stdout, stderr } = await assess(...args);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(cause);
  });

  it('gets a large result whole through a pipe', async () => {
    const faults = { 'sales-left-out': 'always', 'stale-credit': 'always', 'wrong-rate': 'always' };
    const { stdout } = await assess(folderOf({ ...RECIPE, months: 36, documentsPerMonth: 60, faults }), '--json');
    expect(stdout.length).toBeGreaterThan(300_000);
    expect(JSON.parse(stdout).documents).toBe(36 * 62);
  });

  it('loads neither the PDF library, nor zod, nor the server', () => {
    const hooks = `export function resolve(name, context, next) {
      if (/^(pdfmake|zod|fastify|drizzle-orm|pino)/.test(name)) throw new Error('loaded ' + name);
      return next(name, context);
    }`;
    const asModule = (source: string) => `data:text/javascript,${encodeURIComponent(source)}`;
    const guard = asModule(`import { register } from 'node:module'; register(${JSON.stringify(asModule(hooks))});`);
    const run = (...args: string[]) =>
      execFileSync(process.execPath, ['--import', guard, SERENO, 'assess', folder, ...args], {
        encoding: 'utf8',
        stdio: 'pipe',
      });
    expect(run()).toContain('El SII podría cobrar');
    expect(() => run('--pdf', join(root, 'x.pdf'))).toThrow(/loaded pdfmake/);
  });
});
