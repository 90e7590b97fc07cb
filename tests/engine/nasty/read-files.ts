import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readPaths } from '../../../server/cli/read-paths.ts';

/** The records that the real readers find in some files, each given as its name and text. */
export async function readFiles(files: string[][]) {
  const folder = mkdtempSync(join(tmpdir(), 'sereno-files-'));
  try {
    for (const [name, text] of files) writeFileSync(join(folder, name), text);
    return (await readPaths([folder])).records;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
