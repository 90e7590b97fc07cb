import writeExcelFile, { type Cell, type Sheet } from 'write-excel-file/node';
import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import type { BoxUnit } from '../../../lib/domain/draft-labels.ts';
import { COLOR } from '../pdf/theme.ts';

export type Worksheet = Sheet<Buffer>;

export interface SheetColumn<Row> {
  title: string;
  /** In characters. */
  width: number;
  cell(row: Row): Cell;
}

/** Excel's limit is 32,767 a cell. */
const MOST_CHARACTERS = 32_000;

type Known<Value> = Value | null | undefined;

/** The text format keeps `=HYPERLINK(…)` from becoming a formula even when the cell is edited. It garbles long texts. */
export const textCell = (text: Known<string>): Cell =>
  !text
    ? null
    : text.length > 255
      ? { type: String, value: text.slice(0, MOST_CHARACTERS) }
      : { type: String, value: text, format: '@' };

export const numberCell = (value: Known<number>, format = '0'): Cell =>
  value === null || value === undefined ? null : { type: Number, value, format };

export const pesosCell = (value: Known<number>): Cell => numberCell(value, '"$"#,##0;-"$"#,##0');

export const boxCell = (unit: BoxUnit, value: Known<number>): Cell =>
  unit === 'pesos' ? pesosCell(value) : numberCell(value, 'General');

export const yesNoCell = (value: Known<boolean>): Cell =>
  textCell(value === true ? 'Sí' : value === false ? 'No' : null);

/** At midnight UTC, which the writer turns into that same day whatever the server's zone. */
export const dateCell = (date: Known<CalendarDate>): Cell =>
  date ? { type: Date, value: new Date(`${date}T00:00:00Z`), format: 'dd-mm-yyyy' } : null;

const asTotal = (cell: Cell): Cell => ({ ...(cell as object), fontWeight: 'bold', backgroundColor: COLOR.tint });

export function tableSheet<Row>(
  name: string,
  columns: SheetColumn<Row>[],
  rows: readonly Row[],
  isTotal?: (row: Row) => boolean,
): Worksheet {
  const header = columns.map(
    ({ title }): Cell => ({
      value: title,
      fontWeight: 'bold',
      textColor: COLOR.white,
      backgroundColor: COLOR.brand,
      wrap: true,
      alignVertical: 'center',
    }),
  );
  return {
    sheet: name,
    data: [header].concat(
      rows.map((row) => columns.map(({ cell }) => (isTotal?.(row) ? asTotal(cell(row)) : cell(row)))),
    ),
    columns: columns.map(({ width }) => ({ width })),
    stickyRowsCount: 1,
  };
}

export type Fact = [title: string, value: Cell];

export const textFacts = (title: string, texts: readonly string[]): Fact[] =>
  texts.map((text) => [title, textCell(text)]);

/** A sheet of labelled values, one a row. */
export const factSheet = (name: string, facts: Fact[]): Worksheet => ({
  sheet: name,
  data: facts.map(([title, value]) => [{ value: title, fontWeight: 'bold' }, value]),
  columns: [{ width: 46 }, { width: 28 }],
});

export const writeWorkbook = (sheets: Worksheet[]): Promise<Uint8Array> =>
  writeExcelFile(sheets, { fontFamily: 'Calibri', fontSize: 11 }).toBuffer();
