import { baseName, booksOf, type FileReading, type RefusedFile, unpack } from '../tax/intake/index.ts';
import type { Shown } from '../tax/records/kind.ts';
import { printProblems, readBytes, unusable } from './input-files.ts';
import { type Inspection, inspectionOf, inspectionText, shownOf } from './inspection.ts';
import { readBounded } from './read-bounded.ts';

export async function run(path: string, { json = false, rows = false }): Promise<void> {
  const opened = readBytes(path);
  if (!opened.ok) throw unusable(opened.message);

  const read: { reading: FileReading; shown: Shown; inspection: Inspection }[] = [];
  const refused: (RefusedFile & { file: string })[] = [];
  for await (const leaf of await unpack(baseName(path), opened.bytes)) {
    const reading = leaf.ok ? await readBounded(leaf.name, leaf.bytes) : leaf;
    if (reading.ok)
      for (const book of booksOf(reading)) {
        const shown = await shownOf(book, rows);
        read.push({ reading: book, shown, inspection: inspectionOf(book, shown, rows && json) });
      }
    else if (reading.code === 'too-large') throw unusable(reading.message, reading.code);
    else refused.push({ ok: false, file: leaf.name, code: reading.code, message: reading.message });
  }
  const [first] = read;
  if (!first) throw unusable(refused.map(({ message }) => message).join('\n'));

  printProblems([
    ...read.flatMap(({ reading, inspection }) =>
      inspection.problems.map((problem) => ({ file: reading.fileName, ...problem })),
    ),
    ...refused.map(({ file, message }) => ({ file, line: null, message })),
  ]);
  if (!json) {
    console.log(
      read.map(({ reading, inspection, shown }) => inspectionText(reading, inspection, shown, rows)).join('\n\n'),
    );
    return;
  }
  // An archive of several files, or a file of two books, answers for the first at the top, as an upload does, and lists them all.
  const files = [
    ...read.map(({ reading, inspection }) => ({ file: reading.fileName, ok: true, ...inspection })),
    ...refused,
  ];
  console.log(JSON.stringify(files.length > 1 ? { ...first.inspection, files } : first.inspection, null, 2));
}
