import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Refusal } from '../infra/refusal.ts';
import { inArrivalOrder, isSystemFile, type RefusedFile, stemOf } from '../tax/intake/index.ts';

export interface InputFile {
  path: string;
  /** Given on the command line, as against found in a folder. */
  named: boolean;
  /** Why it cannot be opened. */
  fault?: string;
}

/** `line` is null for what concerns a whole file. */
export interface FileProblem {
  file: string;
  line: number | null;
  message: string;
}

const CAUSES: Record<string, string> = {
  ENOENT: 'no existe',
  ENOTDIR: 'no existe',
  EACCES: 'no tienes permiso para leerlo',
  EPERM: 'no tienes permiso para leerlo',
  EBUSY: 'otro programa lo tiene abierto',
  EISDIR: 'es una carpeta, no un archivo',
  ERR_FS_FILE_TOO_LARGE: 'supera los 2 GB',
};

function cannotOpen(path: string, error: unknown): string {
  const code = String((error as { code?: unknown }).code);
  return `No se pudo abrir «${path}»: ${CAUSES[code] ?? code}.`;
}

export function readBytes(path: string): { ok: true; bytes: Uint8Array } | RefusedFile {
  try {
    return { ok: true, bytes: readFileSync(path) };
  } catch (error) {
    return { ok: false, code: 'damaged', message: cannotOpen(path, error) };
  }
}

function* filesUnder(path: string, named: boolean, seen: Set<string>): Generator<InputFile> {
  try {
    const stats = statSync(path);
    // A pipe is read only when it is asked for by name: found in a folder, it would wait for ever.
    if (!stats.isFile() && !stats.isDirectory())
      return yield named ? { path, named } : { path, named, fault: `«${path}» no es un archivo.` };
    const real = realpathSync(path);
    if (seen.has(real)) return;
    seen.add(real);
    if (stats.isFile()) return yield { path, named };
    const children = readdirSync(path).flatMap((name) => (isSystemFile(name) ? [] : [{ name }]));
    for (const { name } of inArrivalOrder(children)) yield* filesUnder(join(path, name), false, seen);
  } catch (error) {
    yield { path, named, fault: cannotOpen(path, error) };
  }
}

/** The files of the paths, oldest first: as given, but a browser's ` (1)` copy after its original, which a shell sorts later. */
export function inputFiles(paths: readonly string[]): InputFile[] {
  const folders = paths.map((path) => dirname(path));
  const seen = new Set<string>();
  return paths
    .map((path) => ({ path, folder: folders.indexOf(dirname(path)), copy: stemOf(path).copy }))
    .sort((a, b) => a.folder - b.folder || a.copy - b.copy)
    .flatMap(({ path }) => [...filesUnder(path, true, seen)]);
}

export const unusable = (message: string, code = 'unusable-input'): Refusal => new Refusal(400, code, message);

export const describeProblem = ({ file, line, message }: FileProblem): string =>
  line === null ? (message.includes('«') ? message : `${file}: ${message}`) : `${file}, línea ${line}: ${message}`;

export function printProblems(problems: readonly FileProblem[]): void {
  if (problems.length > 0) process.stderr.write(`${problems.map(describeProblem).join('\n')}\n`);
}
