import { periodOf } from '../../lib/domain/calendar-date.ts';
import { formatPeriod, isPeriod } from '../../lib/domain/period.ts';
import { type DraftReport, f29View } from '../../lib/views/draft-reading.ts';
import { draftReport } from '../../lib/views/draft-report.ts';
import { buildParameters, type Drafted, draft as draftReturn, readTypedValues, type Typed } from '../tax/index.ts';
import { unusable } from './input-files.ts';
import { printProblems, readPaths } from './read-paths.ts';
import { misuse, type ReportOptions, readReportArguments, writeReport } from './report-arguments.ts';
import { reportText } from './terminal-text.ts';

export type FormOptions = ReportOptions & { for: string; set?: string[] };

export const assignmentsOf = ({ set = [] }: FormOptions) =>
  set.map((assignment) => {
    const [, code, value = ''] = /^([^=]+)=(.*)$/s.exec(assignment) ?? [];
    if (!code) throw misuse(`--set: «${assignment}» debe tener la forma CÓDIGO=VALOR, como 48=210000.`);
    return [code, value] as const;
  });

export function typedFrom(reading: ReturnType<typeof readTypedValues>): Typed {
  if (!reading.ok) throw unusable(`--set: ${reading.message}`);
  return Object.fromEntries(
    [...reading.values].map(([code, value]) => [code, { value: value ?? 0, by: null, at: null }]),
  );
}

export async function writeForm(
  { json, pdf, xlsx }: FormOptions,
  view: DraftReport,
  evidenceOf: Drafted['evidenceOf'],
  problems: unknown[],
): Promise<void> {
  const { draft } = view;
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

export async function run(paths: string[], values: FormOptions): Promise<void> {
  const { for: month, rut, period } = values;
  const { asOf } = readReportArguments(values, paths);
  if (!isPeriod(month)) throw misuse('--for debe indicar el mes que se declara, con la forma AAAA-MM.');
  if (month > periodOf(asOf)) throw unusable(`--for: aún no empieza ${formatPeriod(month)}.`);
  const typed = typedFrom(readTypedValues(assignmentsOf(values), month));
  const { records, problems } = await readPaths(paths, { rut, period });
  printProblems(problems);
  const { draft, evidenceOf } = draftReturn(records, month, asOf, buildParameters(), { typed });
  await writeForm(
    values,
    { ...f29View(draft), name: records.profile.name ?? null, sample: false },
    evidenceOf,
    problems,
  );
}
