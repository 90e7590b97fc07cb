import { create } from 'zustand';
import type { FileAnswer } from '../../contracts/query.ts';
import { UNREACHABLE } from '../api-error.ts';
import { currentHost } from '../current-host.ts';
import { useRemovedSubjects } from '../removed-subjects.ts';
import { useConnection } from '../stores/connection.ts';
import { useSession } from '../stores/session.ts';
import { toast } from '../stores/toasts.ts';
import { archiveOf } from './archive-members.ts';
import {
  inSendingOrder,
  isAccepted,
  mergeResults,
  type UploadedFile,
  withoutResults,
  withoutSubjects,
} from './intake-results.ts';
import { failedResult, type Upload, uploadFile } from './upload-file.ts';

/** The files dropped in one place: on a taxpayer, or (with a null id) on the whole portfolio. */
export interface Intake {
  uploads: Upload[];
  /** Both are 0 while nothing is being sent. */
  sent: number;
  toSend: number;
  /** The server's progress through an archive. */
  unpacking: { done: number; total: number } | null;
}

type SubjectId = string | null;

const IDLE = { sent: 0, toSend: 0, unpacking: null };
const EMPTY: Intake = { uploads: [], ...IDLE };
const LANES = 3;

/** Outside React, so that a drop carries on when its dialog closes or its screen is left. */
const useIntakes = create<Record<string, Intake>>(() => ({}));

useSession.subscribe(({ user }, previous) => {
  if (user?.id !== previous.user?.id) useIntakes.setState({}, true);
});

export const useIntake = (subjectId: SubjectId): Intake => useIntakes((all) => all[subjectId ?? ''] ?? EMPTY);

const change = (subjectId: SubjectId, next: (intake: Intake) => Partial<Intake>) =>
  useIntakes.setState((all) => {
    const intake = all[subjectId ?? ''] ?? EMPTY;
    return { [subjectId ?? '']: { ...intake, ...next(intake) } };
  });

useRemovedSubjects.subscribe(({ ids }) => {
  for (const [subjectId, { uploads }] of Object.entries(useIntakes.getState()))
    change(subjectId, () => ({ uploads: ids.has(subjectId) ? [] : withoutSubjects(uploads, ids) }));
});

async function send(subjectId: SubjectId, uploads: Upload[]): Promise<void> {
  const sender = useSession.getState().user?.id;
  const stillSignedIn = () => useSession.getState().user?.id === sender;
  const ids = new Set(uploads.map(({ id }) => id));
  const stopListening = currentHost().onRealtime((event) => {
    if (event.type === 'uploadProgress' && ids.has(event.payload.uploadId))
      change(subjectId, () => ({ unpacking: event.payload }));
  });
  change(subjectId, ({ toSend }) => ({ toSend: toSend + uploads.length }));

  const askBeforeLeaving = (event: Event) => event.preventDefault();
  window.addEventListener('beforeunload', askBeforeLeaving);

  let cutOff = false;
  const groups = inSendingOrder(uploads).values();
  async function lane() {
    for (const group of groups)
      for (const upload of group) {
        if (!stillSignedIn()) return;
        const results = cutOff
          ? [failedResult(upload.file, 'unsent', UNREACHABLE)]
          : await uploadFile(upload, subjectId);
        if (!stillSignedIn()) return;
        cutOff ||= results[0]?.outcome === 'unsent' && !useConnection.getState().online;
        upload.results = mergeResults(upload.results, results);
        change(subjectId, ({ sent }) => ({ sent: sent + 1, unpacking: null }));
      }
  }
  await Promise.all(Array.from({ length: LANES }, lane));
  stopListening();
  window.removeEventListener('beforeunload', askBeforeLeaving);
  if (!stillSignedIn()) return;
  change(subjectId, (intake) => ({ uploads: [...intake.uploads], ...(intake.sent >= intake.toSend && IDLE) }));
}

/** `randomUUID` is missing on a page served over plain HTTP. */
const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join('-');

export async function addFiles(subjectId: SubjectId, files: File[]): Promise<void> {
  if (files.length === 0) return toast.warning('No se ha seleccionado un archivo');
  const added = files.map((file): Upload => ({ id: randomId(), file, answers: {}, results: [] }));
  change(subjectId, ({ uploads }) => ({ uploads: [...uploads, ...added] }));
  await send(subjectId, added);
}

/** Parts some files from their archive, so that the rest is not sent again. One that a browser cannot open goes whole. */
async function apart(upload: Upload, names: Set<string>): Promise<Upload> {
  const results = upload.results.filter(({ fileName }) => names.has(fileName));
  if (results.length === upload.results.length || results.some(({ member }) => !member)) return upload;
  const file = await archiveOf(upload.file, results).catch(() => null);
  if (!file) return upload;
  upload.results = upload.results.filter(({ fileName }) => !names.has(fileName));
  return { id: randomId(), file, answers: { ...upload.answers }, results };
}

/** Sends these files again, each with the analyst's answer if it has one. */
export async function resend(subjectId: SubjectId, files: (UploadedFile & { answer?: FileAnswer })[]): Promise<void> {
  const names = new Map<Upload, Set<string>>();
  for (const { upload, result, answer } of files) {
    if (answer) upload.answers[result.fileName] = { ...upload.answers[result.fileName], ...answer };
    names.set(upload, (names.get(upload) ?? new Set<string>()).add(result.fileName));
  }
  const again = await Promise.all([...names].map(([upload, own]) => apart(upload, own)));
  change(subjectId, ({ uploads }) => ({ uploads: [...new Set([...uploads, ...again])] }));
  await send(subjectId, again);
}

export function decline(subjectId: SubjectId, files: UploadedFile[]): void {
  for (const { result } of files)
    Object.assign(result, {
      outcome: 'declined',
      message: result.replaces ? 'Conservaste el anterior.' : 'No se guardó.',
    });
  change(subjectId, ({ uploads }) => ({ uploads: [...uploads] }));
}

/** Leaves only the files that were refused or still need the analyst. */
export const clearSettled = (subjectId: SubjectId): void =>
  change(subjectId, ({ uploads }) => ({
    uploads: withoutResults(uploads, (result) => isAccepted(result) || result.outcome === 'declined'),
  }));

export const clearIntake = (subjectId: SubjectId): void => change(subjectId, () => EMPTY);
