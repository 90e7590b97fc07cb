import type { FileAnswer, FileResult } from '../../contracts/query.ts';
import { santiagoDate } from '../../domain/santiago-time.ts';
import { uploadSizeRefusal } from '../../domain/upload-limits.ts';
import { call } from '../api.ts';
import { ApiError, failureMessage } from '../api-error.ts';

/**
 * Two outcomes are the client's own. `unsent`: the server never judged the file, so trying again may work.
 * `declined`: the analyst said no to its question.
 */
export type IntakeResult = Omit<FileResult, 'outcome'> & { outcome: FileResult['outcome'] | 'unsent' | 'declined' };

export interface Upload {
  id: string;
  file: File;
  answers: Record<string, FileAnswer>;
  /** One for a plain file, and one for each file inside an archive. */
  results: IntakeResult[];
}

export const failedResult = (file: File, outcome: 'refused' | 'unsent', message: string): IntakeResult => ({
  fileName: file.name,
  outcome,
  message,
  queryId: null,
  kind: null,
  rut: null,
  name: null,
  riskSubjectId: null,
  periods: [],
  likeliestPeriod: null,
  documents: 0,
  problems: [],
  problemCount: 0,
  notes: [],
});

/** Never rejects: whatever goes wrong becomes that file's result. */
export async function uploadFile({ id, file, answers }: Upload, subjectId: string | null): Promise<IntakeResult[]> {
  const refusal = uploadSizeRefusal(file.name, file.size);
  if (refusal) return [failedResult(file, 'refused', refusal)];
  const form = new FormData();
  if (subjectId) form.set('riskSubjectId', subjectId);
  form.set('uploadId', id);
  if (file.lastModified > 0) form.set('modifiedOn', santiagoDate(new Date(file.lastModified)));
  if (Object.keys(answers).length > 0) form.set('answers', JSON.stringify(answers));
  form.set('file', file, file.name);
  try {
    return (await call('uploadFile', { body: form })).files;
  } catch (error) {
    const refused = error instanceof ApiError && error.status < 500;
    if (refused && Array.isArray(error.body.files) && error.body.files.length > 0) return error.body.files;
    return [failedResult(file, refused ? 'refused' : 'unsent', failureMessage(error))];
  }
}
