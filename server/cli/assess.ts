import { assess, buildParameters } from '../tax/index.ts';
import { printProblems, readPaths } from './read-paths.ts';
import { type ReportOptions, readReportArguments, writeReport } from './report-arguments.ts';

export async function run(paths: string[], values: ReportOptions): Promise<void> {
  const { rut, period, json, pdf } = values;
  const { asOf } = readReportArguments(values, paths);
  const { records, problems } = await readPaths(paths, { rut, period });
  printProblems(problems);
  const name = records.profile.name ?? null;
  const assessment = { ...assess(records, asOf, buildParameters()).assessment, problems };
  const report = { assessment, name, sample: false, run: null };
  if (pdf) {
    const { assessmentPdf } = await import('../reports/assessment-pdf/assessment-pdf.ts');
    await writeReport(pdf, await assessmentPdf(report));
  }
  const output = json
    ? `${JSON.stringify(assessment, null, 2)}\n`
    : (await import('./assessment-text.ts')).assessmentText(report);
  process.stdout.write(output);
}
