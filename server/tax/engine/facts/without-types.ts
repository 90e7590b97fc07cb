import type { Documents } from '../../records/rcv/documents.ts';
import { selectedRows } from '../../records/rcv/selected-rows.ts';

/** A register without its rows of the types that later single-type downloads replaced. */
export const withoutTypes = (documents: Documents, types: readonly number[]): Documents =>
  types.length === 0 ? documents : selectedRows(documents, (row) => !types.includes(documents.type[row] ?? 0));
