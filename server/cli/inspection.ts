import { formatRut } from '../../lib/domain/rut.ts';
import { type Content, type FileReading, type ListedRut, type Problem, readRegistry } from '../tax/intake/index.ts';
import type { Shown } from '../tax/records/kind.ts';
import { filesOf } from '../tax/records/kinds.ts';
import { noAmounts } from '../tax/records/rcv/amounts.ts';

const MOST_REGISTRY_PROBLEMS = 1000;

const showRuts = (ruts: ListedRut[]): Shown => ({
  fields: { ruts: ruts.filter(({ valid }) => valid).map(({ rut }) => rut) },
  totals: null,
  rows: () => ruts.map(({ line: _, ...row }) => row),
  lines: (withRows) =>
    withRows
      ? ruts.map(({ rut, name, valid }) => `${valid ? formatRut(rut) : `${rut} (no válido)`}  ${name ?? ''}`)
      : [],
});

/** A bulk list's rows are read only when they are streamed. */
async function showRegistry({ list, text }: Content & { kind: 'registry' }, withRows: boolean): Promise<Shown> {
  const rows: object[] = [];
  const problems: Problem[] = [];
  let [documents, problemCount] = [0, 0];
  for await (const batch of readRegistry('', [text])) {
    documents += batch.rows.length;
    problemCount += batch.problems.length;
    if (withRows) for (const row of batch.rows) rows.push(row);
    problems.push(...batch.problems.slice(0, MOST_REGISTRY_PROBLEMS - problems.length));
  }
  return {
    fields: { list, documents, problems, problemCount },
    totals: null,
    rows: () => rows,
    lines: () => rows.map((row) => Object.values(row).join(' | ')),
  };
}

export async function shownOf({ content }: FileReading, withRows: boolean): Promise<Shown> {
  if (content.kind === 'registry') return showRegistry(content, withRows);
  return content.kind === 'ruts' ? showRuts(content.ruts) : filesOf(content).show(content);
}

/** What `sereno inspect --json` prints for one file. */
export function inspectionOf(reading: FileReading, shown: Shown, withRows: boolean) {
  const { kind, rut, period, likeliestPeriod, documents, content, profile, generatedOn } = reading;
  return {
    kind,
    book: 'book' in content ? content.book : null,
    rut,
    period,
    likeliestPeriod,
    onlyType: null as number | null,
    documents,
    totals: noAmounts(),
    profile,
    generatedOn,
    notes: reading.notes,
    problems: reading.problems,
    problemCount: reading.problemCount,
    ...shown.fields,
    ...(withRows && { rows: shown.rows() }),
  };
}

export type Inspection = ReturnType<typeof inspectionOf>;
