import { accuracyBlocks } from '../../lib/views/accuracy.ts';
import { countsOf, measureAccuracy } from '../features/evaluation/index.ts';
import { withDatabase } from '../infra/open-database.ts';
import { blocksText } from './terminal-text.ts';

export async function run({ json }: { json?: boolean }): Promise<void> {
  const accuracy = await withDatabase((db) => measureAccuracy(db, undefined, countsOf));
  console.log(json ? JSON.stringify(accuracy, null, 2) : blocksText(accuracyBlocks(accuracy)));
}
