import type { Content, ContentTable, TableCell } from 'pdfmake/interfaces.js';
import { sizeToFit } from './printable.ts';
import { COLOR, CONTENT_WIDTH } from './theme.ts';

interface PdfColumn {
  title: string;
  /** Its part of the table's width, against the other columns'. */
  weight: number;
  right?: boolean;
}

interface TableOptions {
  fontSize?: number;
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
export function dataTable(columns: PdfColumn[], rows: TableCell[][], options: TableOptions = {}): Content {
  const { fontSize = 8, padding = 3 } = options;
  const weights = columns.reduce((sum, column) => sum + column.weight, 0);
  const widths = columns.map((column) => (column.weight / weights) * CONTENT_WIDTH - 2 * CELL_SIDE);
  const styled = (cell: TableCell, column: number) => {
    const right = columns[column]?.right === true;
    const own = typeof cell === 'object' ? cell : { text: cell };
    const firstLine = 'text' in own ? own.text : 'stack' in own ? own.stack?.[0] : null;
    const fitted = right &&
      typeof firstLine === 'string' && { fontSize: sizeToFit(firstLine, widths[column] ?? 0, fontSize) };
    return { alignment: right ? 'right' : 'left', ...fitted, ...own } as TableCell;
  };
  const header = columns.map(({ title }, column) =>
    styled({ text: title, bold: true, color: COLOR.brand, fontSize: Math.min(fontSize, 7.5) }, column),
  );
  const table: ContentTable = {
    table: {
      headerRows: 1,
      dontBreakRows: true,
      widths,
      body: [header, ...rows.map((cells) => cells.map(styled))],
    },
    layout: {
      vLineWidth: () => 0,
      hLineWidth: (line) => (line === 0 ? 0 : line === 1 ? 0.8 : 0.4),
      hLineColor: (line) => (line === 1 ? COLOR.brand : COLOR.rule),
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
