import type { Content, ContentTable, TableCell } from 'pdfmake/interfaces.js';
import { sizeToFit } from './printable.ts';
import { COLOR, CONTENT_WIDTH } from './theme.ts';

export interface Column {
  title: string;
  /** Its part of the table's width, against the other columns'. */
  weight: number;
  right?: boolean;
}

interface TableOptions {
  width?: number;
  fontSize?: number;
  /** Whether the last row is a total. */
  total?: boolean;
  /** Above and below each row. */
  padding?: number;
}

const CELL_SIDE = 4;
const ROWS_KEPT_TOGETHER = 6;

/** One cell over several columns, with the empty cells that pdfmake needs after it. */
export const spanning = (columns: number, cell: Exclude<TableCell, string | number | unknown[]>): TableCell[] => [
  { ...cell, colSpan: columns, alignment: 'left' } as TableCell,
  ...Array.from({ length: columns - 1 }, () => ''),
];

/** Widths are fixed, as pdfmake lets one long word push a flexible column off the page. */
export function dataTable(columns: Column[], rows: TableCell[][], options: TableOptions = {}): Content {
  const { width = CONTENT_WIDTH, fontSize = 8, total = false, padding = 3 } = options;
  const weights = columns.reduce((sum, column) => sum + column.weight, 0);
  const isTotal = (row: number) => total && row === rows.length;
  const widths = columns.map((column) => (column.weight / weights) * width - 2 * CELL_SIDE);
  const styled = (cell: TableCell, column: number, row: number) => {
    const right = columns[column]?.right === true;
    const own = typeof cell === 'object' ? cell : { text: cell };
    const firstLine = 'text' in own ? own.text : 'stack' in own ? own.stack?.[0] : null;
    const fitted = right &&
      typeof firstLine === 'string' && { fontSize: sizeToFit(firstLine, widths[column] ?? 0, fontSize) };
    return { alignment: right ? 'right' : 'left', bold: isTotal(row), ...fitted, ...own } as TableCell;
  };
  const header = columns.map(({ title }, column) =>
    styled({ text: title, bold: true, color: COLOR.brand, fontSize: Math.min(fontSize, 7.5) }, column, 0),
  );
  const table: ContentTable = {
    table: {
      headerRows: 1,
      dontBreakRows: true,
      widths,
      body: [header, ...rows.map((cells, row) => cells.map((cell, column) => styled(cell, column, row + 1)))],
    },
    layout: {
      vLineWidth: () => 0,
      hLineWidth: (line) => (line === 0 ? 0 : line === 1 ? 0.8 : 0.4),
      hLineColor: (line) => (line === 1 || isTotal(line) ? COLOR.brand : COLOR.rule),
      fillColor: (row) => (isTotal(row) ? COLOR.tint : null),
      paddingLeft: () => CELL_SIDE,
      paddingRight: () => CELL_SIDE,
      paddingTop: () => padding,
      paddingBottom: () => padding - 1,
    },
    fontSize,
    lineHeight: 1.1,
    margin: [0, 0, 0, 8],
  };
  return { stack: [table], unbreakable: rows.length <= ROWS_KEPT_TOGETHER };
}
