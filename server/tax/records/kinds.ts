import type { PartKind } from '../../../lib/domain/books.ts';
import { annotations } from './annotations/kind.ts';
import { fees } from './fees/kind.ts';
import { giros } from './giros/kind.ts';
import type { KindFiles, RecordKind } from './kind.ts';
import { payroll } from './payroll/kind.ts';
import { register } from './rcv/register-kind.ts';
import { summary } from './rcv/summary-kind.ts';
import { filing } from './returns/kind.ts';

/** A table is read by the first kind that recognises its header, so the looser headers come last. */
const RECORD_KINDS = { fees, payroll, giros, summary, register, filing, annotations } satisfies Record<
  PartKind,
  unknown
>;

type AnyKind = (typeof RECORD_KINDS)[PartKind];

/** The unit in which records are read, stored and replaced. */
export type RecordPart = Parameters<AnyKind['totals']>[0];

/** A file's records, before they are given a taxpayer and a month. */
export type RecordContent = Parameters<NonNullable<AnyKind['files']>['show']>[0];

export const kindOf = ({ kind }: { kind: PartKind }): RecordKind<RecordPart, RecordContent> => RECORD_KINDS[kind];

export const READ_KINDS: KindFiles<RecordContent>[] = Object.values(RECORD_KINDS).flatMap(({ files }) => files ?? []);

export const filesOf = ({ kind }: RecordContent) =>
  kindOf({ kind: kind === 'filings' ? 'filing' : kind }).files as KindFiles<RecordContent>;
