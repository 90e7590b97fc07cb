import { groupBy } from '../../domain/group-by.ts';
import type { IntakeResult } from './upload-file.ts';

type Member = Pick<IntakeResult, 'fileName' | 'member'>;

/** Some of an archive's files as an archive of their own, under the names and dates that the server gave them. */
export async function archiveOf(archive: File, members: readonly Member[]): Promise<File> {
  const { unzipSync, zipSync } = await import('fflate');

  function extract(bytes: Uint8Array, wanted: readonly Member[], depth: number): [Member, Uint8Array][] {
    const byIndex = groupBy(wanted, ({ member }) => member?.entry[depth]);
    const names: string[] = [];
    const files = unzipSync(bytes, { filter: ({ name }) => byIndex.has(names.push(name) - 1) });
    return [...byIndex].flatMap(([index = -1, inside]): [Member, Uint8Array][] => {
      const content = files[names[index] ?? ''];
      const [first] = inside;
      if (!content || !first.member) throw new Error('The archive lacks an entry');
      return first.member.entry.length === depth + 1 ? [[first, content]] : extract(content, inside, depth + 1);
    });
  }

  const entries = extract(new Uint8Array(await archive.arrayBuffer()), members, 0).map(
    ([{ fileName, member }, bytes]) => [fileName, [bytes, { mtime: `${member?.modifiedOn ?? '1980-01-02'}T12:00` }]],
  );
  return new File([zipSync(Object.fromEntries(entries), { level: 1 })], archive.name);
}
