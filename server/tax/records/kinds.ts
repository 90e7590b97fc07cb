import type { PartKind } from '../../../lib/domain/books.ts';
import { f22 } from './f22/kind.ts';
import { fees } from './fees/kind.ts';
import { giros } from './giros/table.ts';
import type { KindFiles, RecordKind } from './kind.ts';
import type { AnnotationsPart, RecordPart } from './parts.ts';
import { payroll } from './payroll/book.ts';
import { register } from './rcv/register-kind.ts';
import { summary } from './rcv/summary.ts';
import { filing } from './returns/kind.ts';

/** They come in a Carpeta Tributaria, or from the SII's profile. */
const annotations: RecordKind<AnnotationsPart, never> = { files: null, replaced: 'always', totals: () => ({}) };

/** A table is read by the first kind that recognises its header, so the looser headers come last. */
const RECORD_KINDS = {
  fees,
  payroll,
  giros,
  summary,
  register,
  'own-book': register,
  f22,
  filing,
  annotations,
} satisfies Record<PartKind, unknown>;

/** A file's records, before they are given a taxpayer and a month. */
export type RecordContent = Parameters<NonNullable<(typeof RECORD_KINDS)[PartKind]['files']>['show']>[0];

export const kindOf = ({ kind }: { kind: PartKind }): RecordKind<RecordPart, RecordContent> => RECORD_KINDS[kind];

export const READ_KINDS: KindFiles<RecordContent>[] = Object.values(RECORD_KINDS).flatMap(({ files }) => files ?? []);

export const filesOf = ({ kind }: RecordContent) =>
  kindOf({ kind: kind === 'filings' ? 'filing' : kind }).files as KindFiles<RecordContent>;
