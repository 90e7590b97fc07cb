import { baseName } from '../problems.ts';

const EXTENSIONS = /(\.[a-z][a-z0-9]{1,3})+$/i;
const COPY_NUMBER = /\s*\((\d{1,4})\)$/;

/** A name without its extensions or the ` (1)` that a browser gives a second download. */
export function stemOf(path: string): { stem: string; copy: number } {
  const name = baseName(path).slice(-255).replace(EXTENSIONS, '');
  const copy = COPY_NUMBER.exec(name);
  // Firefox numbers `a.csv.gz` before both extensions, others before the last.
  return copy
    ? { stem: name.slice(0, copy.index).replace(EXTENSIONS, ''), copy: Number(copy[1]) }
    : { stem: name, copy: 0 };
}

const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** Files in the order in which they count as having arrived: by path, with a numbered copy after its original. */
export function inArrivalOrder<File extends { name: string }>(files: readonly File[]): File[] {
  return files
    .map((file) => {
      const { stem, copy } = stemOf(file.name);
      return { file, copy, path: file.name.slice(0, file.name.length - baseName(file.name).length) + stem };
    })
    .sort((a, b) => compare(a.path, b.path) || a.copy - b.copy || compare(a.file.name, b.file.name))
    .map(({ file }) => file);
}
