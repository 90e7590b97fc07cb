import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

function findRoot(folder: string): string {
  return existsSync(join(folder, 'package.json')) ? folder : findRoot(dirname(folder));
}

const root = findRoot(dirname(fileURLToPath(import.meta.url)));

export const MIGRATIONS_FOLDER = join(root, 'server/infra/database/migrations');
export const WEB_FOLDER = join(root, 'dist/web');
/** A copy of `.output/chrome-mv3`, which a Mac's file picker hides. */
export const EXTENSION_FOLDER = join(root, 'dist/extension');

export const packageVersion = (): string => JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).version;
