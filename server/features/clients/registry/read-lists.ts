import type { Problem } from '../../../../lib/contracts/scalars.ts';
import { formatCount } from '../../../../lib/domain/pesos.ts';
import { Refusal } from '../../../infra/refusal.ts';
import { type RegistryBatch, readRegistry, refusalOf } from '../../../tax/intake/index.ts';
import { type Entries, LAYOUTS, type ListName, toLine } from './entries.ts';
import { Partitions } from './partitions.ts';
import type { CollectedList } from './publish.ts';
import { countCompany, countName, emptyStatistics, isSalesBand, NO_SALES_BAND } from './statistics.ts';

const PROBLEMS_KEPT = 10;

/** Gathers the lists in one file, with their statistics, from batches of rows in any order. */
class ListCollector {
  rows = 0;
  problemCount = 0;
  readonly firstProblems: (Problem & { member: string })[] = [];
  readonly #lists = new Map<ListName, CollectedList>();
  readonly #statistics = emptyStatistics();
  readonly #fileName: string;

  constructor(fileName: string) {
    this.#fileName = fileName;
  }

  get lists(): CollectedList[] {
    return [...this.#lists.values()];
  }

  take(batch: Exclude<RegistryBatch, { list: 'addresses' }>): void {
    const { member, problems } = batch;
    this.rows += batch.rows.length;
    this.problemCount += problems.length;
    for (const problem of problems.slice(0, PROBLEMS_KEPT - this.firstProblems.length))
      this.firstProblems.push({ ...problem, member });

    if (batch.list === 'names')
      for (const row of batch.rows) {
        countName(this.#statistics.names, row);
        this.#add('names', row.body, row);
      }
    else if (batch.list === 'activities')
      for (const row of batch.rows) {
        if (row.description) this.#statistics.activities.descriptions[row.code] ??= row.description;
        this.#add('activities', row.body, row);
      }
    else
      for (const row of batch.rows) {
        if (!this.#keepsYear(row.year)) continue;
        const company = { ...row, salesBand: isSalesBand(row.salesBand) ? row.salesBand : NO_SALES_BAND };
        countCompany(this.#statistics.companies, company);
        this.#add('companies', row.body, company, row.year);
      }
  }

  /** The SII ships several years of companies together. Only the latest is kept. */
  #keepsYear(year: number): boolean {
    const kept = this.#lists.get('companies')?.year ?? year;
    if (year > kept) {
      this.#lists.delete('companies');
      this.#statistics.companies = emptyStatistics().companies;
    }
    return year >= kept;
  }

  #add<List extends ListName>(list: List, rutBody: number, entry: Entries[List], year: number | null = null): void {
    let collected = this.#lists.get(list);
    if (!collected) {
      collected = { list, year, fileName: this.#fileName, statistics: this.#statistics[list], lines: new Partitions() };
      this.#lists.set(list, collected);
    }
    collected.lines.add(rutBody, toLine(rutBody, LAYOUTS[list].write(entry)));
  }
}

/** A list with more unreadable rows than this has changed its format, and must not replace a good one. */
const UNREADABLE_SHARE = 0.05;
const UNREADABLE_ROWS_ALLOWED = 10;

const unusable = (fileName: string, predicate: string) =>
  new Refusal(422, 'unusable-list', `«${fileName}» ${predicate}`);

/** Reads a file to its end. Nothing is stored yet, so a bad file changes nothing. */
export async function readLists(
  fileName: string,
  chunks: AsyncIterable<Uint8Array>,
  onProgress: (rows: number, unpackedShare?: number) => void,
): Promise<ListCollector> {
  const collector = new ListCollector(fileName);
  let hasAddresses = false;
  let unpackedShare: number | undefined;
  const onUnpacked = (share: number) => {
    unpackedShare = share;
  };
  try {
    for await (const batch of readRegistry(fileName, chunks, { onUnpacked })) {
      if (batch.list === 'addresses') hasAddresses = true;
      else collector.take(batch);
      onProgress(collector.rows, unpackedShare);
    }
  } catch (error) {
    const { code, message } = refusalOf(fileName, error);
    throw new Refusal(422, code, message);
  }

  const { rows, problemCount, firstProblems } = collector;
  const [first] = firstProblems;
  if (first && (rows === 0 || problemCount > Math.max(UNREADABLE_ROWS_ALLOWED, rows * UNREADABLE_SHARE)))
    throw unusable(
      fileName,
      `tiene ${formatCount(problemCount, 'fila ilegible', 'filas ilegibles')}, y no se importó. Línea ${first.line}: ${first.message}`,
    );
  if (rows > 0) return collector;
  throw unusable(
    fileName,
    hasAddresses
      ? 'es la nómina de direcciones, que Sereno no usa. Importa PUB_NOMBRES_PJ, PUB_EMPRESAS_PJ o PUB_NOM_ACTECOS.'
      : 'no trae ninguna fila.',
  );
}
