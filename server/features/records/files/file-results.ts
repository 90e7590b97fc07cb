import type { FileResult, UploadReply } from '../../../../lib/contracts/query.ts';
import { BOOK_LABELS, type Book, fileLabel, formatContents } from '../../../../lib/domain/books.ts';
import { formatPeriod, formatPeriodRuns } from '../../../../lib/domain/period.ts';
import { formatCount, formatInteger } from '../../../../lib/domain/pesos.ts';
import { formatRut } from '../../../../lib/domain/rut.ts';
import { Refusal } from '../../../infra/refusal.ts';
import { kindOf } from '../../../tax/records/kinds.ts';
import { displayName, type SubjectRow } from '../../clients/index.ts';
import { documentsOf, periodsOf } from './ledger-store.ts';
import type { OtherFile, ReadFile, RecordsFile } from './read-upload.ts';
import type { Receipt } from './store.ts';

type Subject = Pick<SubjectRow, 'id' | 'rut' | 'name'>;

function resultOf(file: ReadFile, outcome: FileResult['outcome'], message: string): FileResult {
  const { fileName, kind, rut, name, likeliestPeriod, problems, problemCount, notes, teachable, member } = file;
  const [periods, documents] =
    file.outcome === 'records' ? [periodsOf(file.parts), documentsOf(file.parts)] : [[], file.documents];
  const described = { fileName, kind, rut, name, periods, likeliestPeriod, documents, problems, problemCount };
  return { outcome, message, ...described, notes, teachable, member, queryId: null, riskSubjectId: null };
}

export const unstoredResult = (file: OtherFile): FileResult => ({
  ...resultOf(file, file.outcome === 'too-large' ? 'refused' : file.outcome, file.message),
  ruts: file.ruts,
});

export const unknownSubjectResult = (file: RecordsFile): FileResult =>
  resultOf(
    file,
    'unknown-subject',
    `El RUT ${formatRut(file.rut)} no está en tu cartera. Agrégalo para guardar este archivo.`,
  );

/** `Compras pendientes de mayo de 2026: 3 documentos`. */
function contentsOf({ kind, parts }: RecordsFile): string {
  const [first] = parts;
  const title =
    first?.kind === 'register' && first.book
      ? BOOK_LABELS[first.book as Book]
      : fileLabel(kind, first?.kind === 'own-book');
  const periods = periodsOf(parts);
  return `${title}${periods.length ? ` de ${formatPeriodRuns(periods)}` : ''}: ${formatContents(kind, documentsOf(parts))}`;
}

function wordQuestion(file: RecordsFile, { held, replaces }: { held: number; replaces: boolean }): string {
  const misdated =
    file.misdatedFrom && `Ningún documento del archivo es de ese mes: parece de ${formatPeriod(file.misdatedFrom)}.`;
  const stored = replaces && `, y lo ya guardado tiene ${formatInteger(held)}`;
  const asked = `Confirma si quieres ${replaces ? 'reemplazarlo' : 'guardarlo de todos modos'}.`;
  return [`${contentsOf(file)}${stored || ''}.`, misdated, asked].filter(Boolean).join(' ');
}

function wordReceipt(file: RecordsFile, receipt: Receipt): string {
  if (receipt.outcome === 'needs-confirmation') return wordQuestion(file, receipt);
  const addsUp = file.parts.some((part) => kindOf(part).replaced === 'never');
  const replaced = addsUp ? 'Actualiza lo anterior.' : 'Reemplaza lo anterior.';
  const fate = { stored: '', replaced, unchanged: 'Ya estaba guardado.' }[receipt.outcome];
  const problems = file.problemCount ? `Revisa ${formatCount(file.problemCount, 'problema')} de lectura.` : '';
  return [`${contentsOf(file)}.`, fate, problems, ...file.notes].filter(Boolean).join(' ');
}

/** In a drop for many clients, what replaces something must say whose it is. */
const whose = (subject: Subject, { outcome }: Receipt): string =>
  outcome === 'replaced' || outcome === 'needs-confirmation' ? `${displayName(subject)} · ` : '';

export const receiptResult = (file: RecordsFile, subject: Subject, receipt: Receipt): FileResult => ({
  ...resultOf(file, receipt.outcome, whose(subject, receipt) + wordReceipt(file, receipt)),
  ...(receipt.outcome === 'needs-confirmation' && { replaces: receipt.replaces }),
  queryId: receipt.queryId,
  riskSubjectId: subject.id,
});

export const tooLarge = (file: OtherFile): Refusal =>
  new Refusal(413, 'too-large', file.message, { files: [unstoredResult(file)] });

/** Throws where no file was accepted. */
export function replyFor(files: FileResult[]): UploadReply {
  const accepted = files.find(({ queryId }) => queryId) ?? files.find(({ outcome }) => outcome === 'listed');
  if (accepted?.kind) return { queryId: accepted.queryId, kind: accepted.kind, problems: accepted.problems, files };
  const { outcome, message } = files[0] as FileResult;
  throw new Refusal(outcome === 'needs-confirmation' ? 409 : 422, outcome, message, { files });
}
