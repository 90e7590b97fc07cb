import { type CalendarDate, formatDate } from '../domain/calendar-date.ts';
import { type BoxUnit, formatBoxValue } from '../domain/draft-labels.ts';
import { formatPeriodShort, type Period } from '../domain/period.ts';
import { formatPesos } from '../domain/pesos.ts';
import type { Rut } from '../domain/rut.ts';

// A result as words and tables. The screen, the PDF, Excel and the terminal each draw it with one renderer.

export const SAMPLE_LABEL = 'Ejemplo con datos inventados';
export const UNKNOWN_AMOUNT = 'Sin determinar';

export type Tone = 'good' | 'warning' | 'bad' | 'muted';

type Maybe<Value> = Value | null | undefined;

export interface RichCell {
  text: string;
  /** What a spreadsheet holds in place of the text, with its number format. Null leaves its cell empty. */
  value?: number | string | Date | null;
  format?: string;
  /** A smaller line under the text. Spreadsheets leave it out. */
  note?: Maybe<string | false>;
  tone?: Maybe<Tone | false>;
}

export type Cell = Maybe<RichCell | string>;

export const rich = (cell: Cell): RichCell => (cell && typeof cell === 'object' ? cell : { text: cell ?? '' });

/** Null is unknown, and never shows as 0. Undefined does not apply. */
export const pesosCell = (value: Maybe<number>, unknown = UNKNOWN_AMOUNT): RichCell =>
  typeof value === 'number'
    ? { text: formatPesos(value), value, format: '"$"#,##0;-"$"#,##0' }
    : { text: value === null ? unknown : '', value: null, tone: 'muted' };

export const numberCell = (value: Maybe<number>, format = '0'): Cell =>
  typeof value === 'number' ? { text: String(value), value, format } : null;

export const boxCell = (unit: BoxUnit, value: Maybe<number>): Cell =>
  typeof value === 'number' && unit !== 'pesos'
    ? { text: formatBoxValue(unit, value), value, format: 'General' }
    : pesosCell(value ?? undefined);

/** At midnight UTC, which a spreadsheet shows as that same day whatever the server's zone. */
export const dateCell = (date: Maybe<CalendarDate>): Cell =>
  date && { text: formatDate(date), value: new Date(`${date}T00:00:00Z`), format: 'dd-mm-yyyy' };

export const periodCell = (period: Maybe<Period>): RichCell =>
  period ? { text: formatPeriodShort(period), value: period } : { text: '' };

export const yesNoCell = (value: Maybe<boolean>): Cell => (value ? 'Sí' : value === false ? 'No' : null);

export interface Column<Row> {
  title: string;
  /** In characters. */
  width: number;
  numeric?: boolean;
  /** Too much for a page or a screen. */
  sheetOnly?: boolean;
  cell(row: Row): Cell;
}

export const pesosColumn = <Row>(
  title: string,
  amount: (row: Row) => Maybe<number>,
  unknown?: string,
): Column<Row> => ({ title, width: 15, numeric: true, cell: (row) => pesosCell(amount(row), unknown) });

export interface Table<Row = unknown> {
  kind: 'table';
  /** Names its sheet, and the table for a screen reader. */
  title: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  isTotal?(row: Row): boolean;
  /** Rows in a run with the same group stand under it, except in a spreadsheet. */
  groupOf?(row: Row): string;
}

export const table = <Row>(
  title: string,
  rows: readonly Row[],
  columns: Column<Row>[],
  options: Pick<Table<Row>, 'isTotal' | 'groupOf'> = {},
): Table => ({ kind: 'table', title, rows, columns, ...options });

/** A table as a page, a screen or a terminal shows it. */
export function laidOut({ columns: all, rows, isTotal, groupOf }: Table) {
  const columns = all.filter(({ sheetOnly }) => !sheetOnly);
  const groups = rows.map((row) => groupOf?.(row));
  return {
    columns,
    rows: rows.map((row, index) => ({
      cells: columns.map(({ cell }) => rich(cell(row))),
      total: isTotal?.(row) ?? false,
      heading: groups[index] === groups[index - 1] ? undefined : groups[index],
    })),
  };
}

export type Fact = [title: Cell, value: Cell];

export type Block =
  | Table
  | { kind: 'heading'; text: string; note?: string; tone?: Tone }
  | { kind: 'paragraph' | 'note' | 'warning'; text: string }
  | { kind: 'list'; title: string; items: string[]; ordered?: boolean }
  /** `figures` stand large, side by side, each over its note. */
  | { kind: 'facts' | 'figures'; facts: Fact[] };

export const heading = (text: string): Block => ({ kind: 'heading', text });
export const paragraph = (text: string): Block => ({ kind: 'paragraph', text });
export const note = (text: string): Block => ({ kind: 'note', text });
export const warning = (text: string): Block => ({ kind: 'warning', text });
export const list = (title: string, items: string[]): Block => ({ kind: 'list', title, items });
export const facts = (facts: Fact[]): Block => ({ kind: 'facts', facts });
export const figures = (facts: Fact[]): Block => ({ kind: 'figures', facts });

const isEmpty = (block: Block): boolean =>
  ('text' in block ? block.text : 'rows' in block ? block.rows : 'items' in block ? block.items : block.facts)
    .length === 0;

/** Those that have something to say. */
export const blocks = (...given: Maybe<Block | false>[]): Block[] =>
  given.flatMap((block) => (block && !isEmpty(block) ? block : []));

/** Under a heading, if there is anything. */
export const titled = (title: string, content: Block[]): Block[] =>
  content.length > 0 ? [heading(title), ...content] : [];

export const sentences = (...given: Maybe<string | false>[]): string => given.filter(Boolean).join(' ');

/** Whom a report is about. The name is null where only the RUT is known. */
export interface Taxpayer {
  rut: Rut;
  name: string | null;
  sample: boolean;
}

/** A whole document, such as a draft or a plan. */
export interface Report extends Taxpayer {
  title: string;
  date: CalendarDate;
  /** It opens a page, and fills a workbook's first sheet. */
  summary: Block[];
  /** The rest of a page. */
  detail: Block[];
  /** The rest of a workbook. */
  sheets: Table[];
}
