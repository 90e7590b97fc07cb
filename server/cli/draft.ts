import { periodOf } from '../../lib/domain/calendar-date.ts';
import { formatPeriod, isPeriod, type Period } from '../../lib/domain/period.ts';
import { f29View } from '../../lib/views/draft-reading.ts';
import { draftReport } from '../../lib/views/draft-report.ts';
import { buildParameters, draft as draftReturn, readTypedValues, type Typed } from '../tax/engine/index.ts';
import { unusable } from './input-files.ts';
import { printProblems, readPaths } from './read-paths.ts';
import { misuse, type ReportOptions, readReportArguments, writeReport } from './report-arguments.ts';
import { reportText } from './terminal-text.ts';

function readTyped(assignments: readonly string[], period: Period): Typed {
  const entries = assignments.map((assignment) => {
    const [, code, value = ''] = /^([^=]+)=(.*)$/s.exec(assignment) ?? [];
    if (!code) throw misuse(`--set: «${assignment}» debe tener la forma CÓDIGO=VALOR, como 48=210000.`);
    return [code, value] as const;
  });
  const reading = readTypedValues(entries, period);
  if (!reading.ok) throw unusable(`--set: ${reading.message}`);
  return Object.fromEntries(
    [...reading.values].map(([code, value]) => [code, { value: value ?? 0, by: null, at: null }]),
  );
}

export async function run(paths: string[], values: ReportOptions & { for: string; set?: string[] }): Promise<void> {
  const { for: month, set = [], rut, period, json, pdf, xlsx } = values;
  const { asOf } = readReportArguments(values, paths);
  if (!isPeriod(month)) throw misuse('--for debe indicar el mes que se declara, con la forma AAAA-MM.');
  if (month > periodOf(asOf)) throw unusable(`--for: aún no empieza ${formatPeriod(month)}.`);
  const typed = readTyped(set, month);
  const { records, problems } = await readPaths(paths, { rut, period });
  printProblems(problems);
  const { draft, evidenceOf } = draftReturn(records, month, asOf, buildParameters(), { typed });
  const view = { ...f29View(draft), name: records.profile.name ?? null, sample: false };
  if (pdf) await writeReport(pdf, await (await import('../reports/pdf/draw.ts')).reportPdf(draftReport(view)));
  if (xlsx) {
    const { reportXlsx } = await import('../reports/spreadsheets/workbook.ts');
    await writeReport(xlsx, await reportXlsx(draftReport(view, evidenceOf)));
  }
  const hint = draft.complete ? '' : '\nINCOMPLETO. Un código se escribe con --set CÓDIGO=VALOR, también si es 0.\n';
  process.stdout.write(
    json ? `${JSON.stringify({ ...draft, problems }, null, 2)}\n` : reportText(draftReport(view)) + hint,
  );
}
