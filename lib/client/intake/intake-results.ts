import { groupBy } from '../../domain/group-by.ts';
import type { IntakeResult, Upload } from './upload-file.ts';

export interface UploadedFile {
  /** Unique within the drop. */
  key: string;
  upload: Upload;
  result: IntakeResult;
}

const isNew = ({ outcome }: IntakeResult) => outcome === 'stored' || outcome === 'replaced';

export const isAccepted = (result: IntakeResult): boolean => isNew(result) || result.outcome === 'unchanged';

/** Sent again with answers, an archive reports as unchanged what it stored the first time, and asks again what was declined. */
export function mergeResults(earlier: IntakeResult[], later: IntakeResult[]): IntakeResult[] {
  const settled = new Map(
    earlier
      .filter((result) => isNew(result) || result.outcome === 'declined')
      .map((result) => [result.fileName, result]),
  );
  if (later[0]?.outcome === 'unsent') return [...settled.values(), ...later];
  const repeats = ({ outcome }: IntakeResult) => outcome === 'unchanged' || outcome === 'needs-confirmation';
  return later.map((result) => (repeats(result) && settled.get(result.fileName)) || result);
}

/** An upload with no result yet is still being sent, and stays. */
export const withoutResults = (uploads: Upload[], isGone: (result: IntakeResult) => boolean): Upload[] =>
  uploads.filter((upload) => {
    if (!upload.results.some(isGone)) return true;
    upload.results = upload.results.filter((result) => !isGone(result));
    return upload.results.length > 0;
  });

/** An answer that names a deleted taxpayer would have its whole archive refused. */
export function withoutSubjects(uploads: Upload[], removed: ReadonlySet<string>): Upload[] {
  for (const answer of uploads.flatMap(({ answers }) => Object.values(answers)))
    if (removed.has(answer.riskSubjectId ?? '')) answer.riskSubjectId = undefined;
  return withoutResults(uploads, ({ riskSubjectId }) => removed.has(riskSubjectId ?? ''));
}

/** Downloads of one name, such as `x.csv` and `x (1).csv`, go oldest first so that the newest stands. */
export function inSendingOrder(uploads: Upload[]): Upload[][] {
  const oldestFirst = uploads.toSorted((a, b) => a.file.lastModified - b.file.lastModified);
  const stemOf = ({ file }: Upload) => file.name.toLowerCase().replace(/( ?\(\d+\))?(\.[a-z]+)*$/, '');
  return [...groupBy(oldestFirst, stemOf).values()];
}

export function sortResults(uploads: Upload[]) {
  const all = uploads.flatMap((upload) =>
    upload.results.map((result, index): UploadedFile => ({ key: `${upload.id}/${index}`, upload, result })),
  );
  const having = (...outcomes: IntakeResult['outcome'][]) =>
    all.filter(({ result }) => outcomes.includes(result.outcome));
  const accepted = all.filter(({ result }) => isAccepted(result));
  return {
    all,
    stored: having('stored', 'replaced'),
    replaced: having('replaced'),
    declined: having('declined'),
    unchanged: having('unchanged'),
    refused: having('refused'),
    unsent: having('unsent'),
    teachable: all.filter(({ result }) => result.teachable),
    lists: having('listed'),
    strangers: having('unknown-subject'),
    questions: having('needs-subject', 'needs-period', 'needs-confirmation'),
    withRemarks: accepted.filter(({ result }) => result.problems.length > 0 || result.notes?.length),
    touchedSubjectIds: [...new Set(accepted.flatMap(({ result }) => result.riskSubjectId ?? []))],
  };
}

function folderOf({ upload: { file }, result }: UploadedFile): string {
  const path = `${file.webkitRelativePath || file.name}${result.member ? `/${result.fileName}` : ''}`;
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** The taxpayer to offer for a file that names none: that of all the others in its folder. */
export function ownerOfFolder(file: UploadedFile, all: readonly UploadedFile[]): { id: string; rut: string } | null {
  const folder = folderOf(file);
  const named = all.filter((other) => other.result.rut && folderOf(other) === folder).map(({ result }) => result);
  const { riskSubjectId: id, rut } = named.find(({ riskSubjectId }) => riskSubjectId) ?? {};
  return id && rut && named.every((result) => result.rut === rut) ? { id, rut } : null;
}
