import {
  allocateDocuments,
  type Documents,
  documentTaxes,
  NUMBER_COLUMN_NAMES,
  TEXT_COLUMNS,
  type TextColumn,
} from './documents.ts';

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
