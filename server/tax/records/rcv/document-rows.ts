import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { type Rut, rutBody, rutCheckDigit } from '../../../../lib/domain/rut.ts';
import {
  allocateDocuments,
  CHECK_DIGITS,
  type Documents,
  type DocumentTaxes,
  documentTaxes,
  NUMBER_COLUMN_NAMES,
  type NumberColumn,
  type OtherTax,
  packDate,
  rutAt,
  TEXT_COLUMNS,
  type TextColumn,
  textAt,
  unpackDate,
} from './documents.ts';

type PlainColumn = Exclude<NumberColumn, 'rutBody' | 'checkDigit' | 'date' | 'receivedOn'>;

/** One document as an object: for evidence, replies and tests, never for a pass over a whole register. */
export interface DocumentRow extends Record<PlainColumn, number> {
  rut: Rut;
  name: string;
  date: CalendarDate;
  receivedOn: CalendarDate | null;
  referenceFolio: string;
  /** They are not added to `otherTaxes` or `retainedVat` for the caller. */
  taxes: OtherTax[];
}

export type NewDocument = Pick<DocumentRow, 'type' | 'rut' | 'folio' | 'date'> & Partial<DocumentRow>;

const PLAIN_COLUMNS = NUMBER_COLUMN_NAMES.filter(
  (column): column is PlainColumn => !['rutBody', 'checkDigit', 'date', 'receivedOn'].includes(column),
);

function taxesAt(taxes: DocumentTaxes, row: number): OtherTax[] {
  let at = 0;
  for (let end = taxes.row.length; at < end; ) {
    const middle = (at + end) >>> 1;
    if ((taxes.row[middle] as number) < row) at = middle + 1;
    else end = middle;
  }
  const found: OtherTax[] = [];
  for (; taxes.row[at] === row; at++)
    found.push({ code: taxes.code[at] as number, amount: taxes.amount[at] as number });
  return found;
}

export function documentAt(documents: Documents, row: number): DocumentRow {
  const numbers = Object.fromEntries(PLAIN_COLUMNS.map((column) => [column, documents[column][row] ?? 0]));
  const receivedOn = documents.receivedOn[row];
  return {
    ...(numbers as Record<PlainColumn, number>),
    rut: rutAt(documents, row),
    name: textAt(documents.name, row),
    date: unpackDate(documents.date[row] ?? 0),
    receivedOn: receivedOn ? unpackDate(receivedOn) : null,
    referenceFolio: textAt(documents.referenceFolio, row),
    taxes: taxesAt(documents.taxes, row),
  };
}

function textColumn(texts: readonly string[]): TextColumn {
  const encoder = new TextEncoder();
  const room = new Uint8Array(texts.reduce((sum, text) => sum + text.length * 3, 0));
  const ends = new Uint32Array(texts.length);
  let end = 0;
  texts.forEach((text, row) => {
    end += encoder.encodeInto(text, room.subarray(end)).written;
    ends[row] = end;
  });
  return { bytes: room.slice(0, end), ends };
}

export function documentsFromRows(rows: readonly NewDocument[]): Documents {
  const documents = allocateDocuments(rows.length);
  rows.forEach((row, index) => {
    for (const column of PLAIN_COLUMNS) documents[column][index] = row[column] ?? 0;
    documents.line[index] = row.line ?? index + 1;
    documents.rutBody[index] = rutBody(row.rut);
    documents.checkDigit[index] = CHECK_DIGITS.indexOf(rutCheckDigit(row.rut));
    documents.date[index] = packDate(row.date);
    documents.receivedOn[index] = row.receivedOn ? packDate(row.receivedOn) : 0;
  });
  documents.name = textColumn(rows.map((row) => row.name ?? ''));
  documents.referenceFolio = textColumn(rows.map((row) => row.referenceFolio ?? ''));
  documents.taxes = documentTaxes(rows.flatMap(({ taxes = [] }, row) => taxes.map((tax) => ({ ...tax, row }))));
  return documents;
}

function textOfRows(column: TextColumn, rows: readonly number[]): TextColumn {
  const bytes = new Uint8Array(column.bytes.length);
  let end = 0;
  const ends = Uint32Array.from(rows, (row) => {
    const text = column.bytes.subarray(column.ends[row - 1] ?? 0, column.ends[row]);
    bytes.set(text, end);
    end += text.length;
    return end;
  });
  return { bytes, ends };
}

/** A copy of the documents whose rows pass `keeps`. */
export function selectedRows(documents: Documents, keeps: (row: number) => boolean): Documents {
  const rows = [...documents.type.keys()].filter(keeps);
  const kept = allocateDocuments(rows.length);
  for (const column of NUMBER_COLUMN_NAMES) kept[column].set(rows.map((row) => documents[column][row] ?? 0));
  for (const column of TEXT_COLUMNS) kept[column] = textOfRows(documents[column], rows);
  const places = new Map(rows.map((row, place) => [row, place]));
  const { row: taxed, code, amount } = documents.taxes;
  kept.taxes = documentTaxes(
    [...taxed].flatMap((before, at) => {
      const row = places.get(before);
      return row === undefined ? [] : [{ row, code: code[at] ?? 0, amount: amount[at] ?? 0 }];
    }),
  );
  return kept;
}
