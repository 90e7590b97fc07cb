import { writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import type { Assessment } from '../../lib/contracts/assessment.ts';
import { isCalendarDate, periodOf } from '../../lib/domain/calendar-date.ts';
import { isPeriod } from '../../lib/domain/period.ts';
import { today } from '../infra/clock.ts';
import { Refusal } from '../infra/refusal.ts';
import { assess, buildParameters } from '../tax/engine/index.ts';
import { printProblems, readPaths } from './read-paths.ts';

const OPTIONS = {
  rut: { type: 'string' },
  period: { type: 'string' },
  'as-of': { type: 'string' },
  json: { type: 'boolean' },
  pdf: { type: 'string' },
} as const;

const misuse = (message: string) => new Refusal(400, 'usage', message);

function readArguments(args: string[]) {
  const { values, positionals: paths } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const { rut, period, json, pdf, 'as-of': asOf = today() } = values;
  if (paths.length === 0) throw misuse('Indica al menos un archivo, una carpeta o un ZIP.');
  if (!isCalendarDate(asOf) || !isPeriod(periodOf(asOf)))
    throw misuse('--as-of debe ser una fecha que exista, con la forma AAAA-MM-DD.');
  if (pdf === '') throw misuse('--pdf necesita el nombre del archivo que va a escribir.');
  return { paths, rut, period, asOf, json, pdf };
}

const WRITE_FAILURES: Record<string, string> = {
  ENOENT: 'la carpeta no existe',
  ENOTDIR: 'la carpeta no existe',
  EISDIR: 'es una carpeta',
  EACCES: 'no tienes permiso',
  EPERM: 'no tienes permiso',
  EROFS: 'el disco es de solo lectura',
  EBUSY: 'está abierto en otro programa',
};

async function writePdf(path: string, assessment: Assessment, name: string | null): Promise<void> {
  const { assessmentPdf } = await import('../reports/assessment-pdf/assessment-pdf.ts');
  const bytes = await assessmentPdf({ assessment, name, sample: false, run: null });
  await writeFile(path, bytes).catch((error: NodeJS.ErrnoException) => {
    const cause = WRITE_FAILURES[error.code ?? ''];
    throw cause ? new Refusal(400, 'unwritable', `No se pudo escribir «${path}»: ${cause}.`) : error;
  });
}

export async function run(args: string[]): Promise<void> {
  const { paths, rut, period, asOf, json, pdf } = readArguments(args);
  const { records, problems } = await readPaths(paths, { rut, period });
  printProblems(problems);
  const name = records.profile.name ?? null;
  const assessment = { ...assess(records, asOf, buildParameters()).assessment, problems };
  if (pdf) await writePdf(pdf, assessment, name);
  const output = json
    ? `${JSON.stringify(assessment, null, 2)}\n`
    : (await import('./assessment-text.ts')).assessmentText(assessment, name);
  process.stdout.write(output);
}
