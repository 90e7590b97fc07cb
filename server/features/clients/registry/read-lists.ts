import { formatCount } from '../../../../lib/domain/pesos.ts';
import { Refusal } from '../../../infra/refusal.ts';
import { readRegistry, refusalOf } from '../../../tax/intake/index.ts';
import { ListCollector } from './collect.ts';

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
