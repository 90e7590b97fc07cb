import { signOf } from '../../lib/domain/document-types.ts';
import { bookOf, type FileReading, type Problem, readRegistry } from '../tax/intake/index.ts';
import { documentAt } from '../tax/records/rcv/document-rows.ts';
import { packDate } from '../tax/records/rcv/documents.ts';

const AMOUNTS = ['exempt', 'net', 'vat', 'total'] as const;
const MOST_REGISTRY_PROBLEMS = 1000;

export type Totals = Record<(typeof AMOUNTS)[number], number>;

function totalsOf({ content }: FileReading): Totals {
  const totals = { exempt: 0, net: 0, vat: 0, total: 0 };
  for (const amount of AMOUNTS) {
    if (content.kind === 'summary') for (const row of content.rows) totals[amount] += signOf(row.type) * row[amount];
    if (content.kind !== 'register') continue;
    const { documents } = content;
    documents[amount].forEach((value, row) => {
      totals[amount] += signOf(documents.type[row] ?? 0) * value;
    });
  }
  return totals;
}

function rowsOf({ content }: FileReading): object[] {
  if (content.kind === 'summary') return content.rows.map(({ line: _, ...row }) => row);
  if (content.kind === 'ruts') return content.ruts.map(({ line: _, ...row }) => row);
  if (content.kind !== 'register') return [];
  return Array.from({ length: content.documents.count }, (_, row) => {
    const { type, rut, name, folio, date, exempt, net, vat, total } = documentAt(content.documents, row);
    return { type, rut: rut.startsWith('0-') ? null : rut, name, folio, date, exempt, net, vat, total };
  });
}

function filingsOf({ content }: FileReading) {
  if (content.kind !== 'filings') return {};
  const returns = content.filings.flatMap(({ rut, part }) =>
    part.returns
      .toSorted((a, b) => packDate(a.filedOn ?? '0') - packDate(b.filedOn ?? '0'))
      .map(({ lines: _, ...filed }) => ({ period: part.period, rut, ...filed })),
  );
  const notFiled = content.filings.filter(({ part }) => part.returns.length === 0).map(({ part }) => part.period);
  return { returns, notFiled, annotations: content.annotations };
}

/** A bulk list's rows are read only when they are streamed. */
async function registryOf({ content }: FileReading, withRows: boolean) {
  if (content.kind !== 'registry') return {};
  const rows: object[] = [];
  const problems: Problem[] = [];
  let [documents, problemCount] = [0, 0];
  for await (const batch of readRegistry('', [content.text])) {
    documents += batch.rows.length;
    problemCount += batch.problems.length;
    if (withRows) for (const row of batch.rows) rows.push(row);
    problems.push(...batch.problems.slice(0, MOST_REGISTRY_PROBLEMS - problems.length));
  }
  return { list: content.list, documents, problems, problemCount, ...(withRows && { rows }) };
}

/** What `sereno inspect --json` prints for one file. */
export async function inspectionOf(reading: FileReading, withRows: boolean) {
  const { kind, rut, period, likeliestPeriod, documents, content, profile, generatedOn } = reading;
  return {
    kind,
    book: bookOf(reading),
    rut,
    period,
    likeliestPeriod,
    onlyType: content.kind === 'register' ? content.onlyType : null,
    documents,
    totals: totalsOf(reading),
    ...(withRows && { rows: rowsOf(reading) }),
    ...filingsOf(reading),
    ...(content.kind === 'ruts' && { ruts: content.ruts.filter(({ valid }) => valid).map((listed) => listed.rut) }),
    profile,
    generatedOn,
    notes: reading.notes,
    problems: reading.problems,
    problemCount: reading.problemCount,
    ...(await registryOf(reading, withRows)),
  };
}

export type Inspection = Awaited<ReturnType<typeof inspectionOf>>;
