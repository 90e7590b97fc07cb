import type { IntakeResult, Upload } from './upload-file.ts';

export interface UploadedFile {
  /** Unique within the drop. */
  key: string;
  upload: Upload;
  result: IntakeResult;
}

const isNew = ({ outcome }: IntakeResult) => outcome === 'stored' || outcome === 'replaced';

/** Sent again with answers, an archive reports as unchanged what it stored the first time. */
export function mergeResults(earlier: IntakeResult[], later: IntakeResult[]): IntakeResult[] {
  const stored = new Map(earlier.filter(isNew).map((result) => [result.fileName, result]));
  if (later[0]?.outcome === 'unsent') return [...stored.values(), ...later];
  return later.map((result) => (result.outcome === 'unchanged' && stored.get(result.fileName)) || result);
}

/** Downloads of one name, such as `x.csv` and `x (1).csv`, go oldest first so that the newest stands. */
export function inSendingOrder(uploads: Upload[]): Upload[][] {
  const groups = new Map<string, Upload[]>();
  for (const upload of uploads.toSorted((a, b) => a.file.lastModified - b.file.lastModified)) {
    const stem = upload.file.name.toLowerCase().replace(/( ?\(\d+\))?(\.[a-z]+)*$/, '');
    groups.set(stem, [...(groups.get(stem) ?? []), upload]);
  }
  return [...groups.values()];
}

export function sortResults(uploads: Upload[]) {
  const all = uploads.flatMap((upload) =>
    upload.results.map((result, index): UploadedFile => ({ key: `${upload.id}/${index}`, upload, result })),
  );
  const having = (...outcomes: IntakeResult['outcome'][]) =>
    all.filter(({ result }) => outcomes.includes(result.outcome));
  const accepted = having('stored', 'replaced', 'unchanged');
  return {
    all,
    stored: having('stored', 'replaced'),
    unchanged: having('unchanged'),
    refused: having('refused'),
    unsent: having('unsent'),
    lists: having('listed'),
    strangers: having('unknown-subject'),
    questions: having('needs-subject', 'needs-period', 'needs-confirmation'),
    withProblems: accepted.filter(({ result }) => result.problems.length > 0),
    touchedSubjectIds: [...new Set(accepted.flatMap(({ result }) => result.riskSubjectId ?? []))],
  };
}
