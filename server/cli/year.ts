import { periodYear } from '../../lib/domain/period.ts';
import { REGIMES } from '../../lib/domain/taxpayer-profile.ts';
import { f22View } from '../../lib/views/estimate.ts';
import { gatherFacts } from '../tax/facts/facts.ts';
import { buildParameters, estimateF22, readTypedIntoYear, type Typed } from '../tax/index.ts';
import { assignmentsOf, type FormOptions, typedFrom, writeForm } from './draft.ts';
import { unusable } from './input-files.ts';
import { printProblems, readPaths } from './read-paths.ts';
import { misuse, readReportArguments } from './report-arguments.ts';

export async function run(paths: string[], values: FormOptions & { regime?: string }): Promise<void> {
  const { asOf } = readReportArguments(values, paths);
  if (!/^20\d\d$/.test(values.for)) throw misuse('--for debe indicar el año de la renta, con la forma AAAA.');
  const year = Number(values.for);
  if (year > periodYear(asOf)) throw unusable(`--for: aún no empieza el año ${year}.`);
  const regime = REGIMES.find((each) => each === values.regime);
  if (values.regime !== undefined && !regime) throw misuse(`--regime debe ser uno de estos: ${REGIMES.join(', ')}.`);
  const assignments = assignmentsOf(values);
  const { records, problems } = await readPaths(paths, { rut: values.rut, period: values.period });
  printProblems(problems);
  const facts = gatherFacts(
    { ...records, profile: { ...records.profile, ...(regime && { regime }) } },
    asOf,
    buildParameters(),
  );
  const estimated = (typed: Typed) => {
    const result = estimateF22(facts, year, typed);
    if ('draft' in result) return result;
    const how = result.code === 'regime-unknown' ? ' Usa --regime pro-pyme o --regime pro-pyme-transparent.' : '';
    throw unusable(result.message + how);
  };
  // Which codes can be typed depends on the regime, which the files may be the ones to give.
  const untyped = estimated({});
  const typed = typedFrom(readTypedIntoYear(assignments, untyped.draft.regime, year));
  const { draft, evidenceOf } = assignments.length > 0 ? estimated(typed) : untyped;
  await writeForm(
    values,
    { ...f22View(draft), name: records.profile.name ?? null, sample: false },
    evidenceOf,
    problems,
  );
}
