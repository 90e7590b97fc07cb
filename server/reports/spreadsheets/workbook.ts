import writeExcelFile, { type Sheet, type Cell as SheetCell } from 'write-excel-file/node';
import { formatRut } from '../../../lib/domain/rut.ts';
import {
  type Block,
  type Cell,
  dateCell,
  type Fact,
  type Report,
  rich,
  SAMPLE_LABEL,
  type Table,
} from '../../../lib/views/model.ts';
import { COLOR } from '../pdf/theme.ts';

/** Excel's limit is 32,767 a cell. */
const MOST_CHARACTERS = 32_000;

const HEADER = {
  fontWeight: 'bold',
  textColor: COLOR.white,
  backgroundColor: COLOR.brand,
  wrap: true,
  alignVertical: 'center',
} as const;

function sheetCell(cell: Cell): SheetCell {
  const { text, value = text, format } = rich(cell);
  if (typeof value === 'number') return { type: Number, value, format };
  if (value instanceof Date) return { type: Date, value, format };
  if (!value) return null;
  // The text format keeps `=HYPERLINK(…)` from becoming a formula even when the cell is edited. It garbles long texts.
  return { type: String, value: value.slice(0, MOST_CHARACTERS), ...(value.length <= 255 && { format: '@' }) };
}

const asTotal = (cell: SheetCell): SheetCell => ({
  ...(cell as object),
  fontWeight: 'bold',
  backgroundColor: COLOR.tint,
});

export const tableSheet = ({ title, columns, rows, isTotal }: Table): Sheet<Buffer> => ({
  sheet: title,
  data: [columns.map((column): SheetCell => ({ value: column.title, ...HEADER }))].concat(
    rows.map((row) =>
      columns.map(({ cell }) => (isTotal?.(row) ? asTotal(sheetCell(cell(row))) : sheetCell(cell(row)))),
    ),
  ),
  columns: columns.map(({ width }) => ({ width: width + 2 })),
  stickyRowsCount: 1,
});

/** A sheet of labelled values, one a row. */
export const factSheet = (name: string, facts: Fact[]): Sheet<Buffer> => ({
  sheet: name,
  data: facts.map(([title, value]) => [{ value: rich(title).text, fontWeight: 'bold' }, sheetCell(value)]),
  columns: [{ width: 46 }, { width: 28 }],
});

export const writeWorkbook = (sheets: Sheet<Buffer>[]): Promise<Uint8Array> =>
  writeExcelFile(sheets, { fontFamily: 'Calibri', fontSize: 11 }).toBuffer();

function factsOf(block: Block): Fact[] {
  if ('facts' in block)
    return block.facts.flatMap((fact): Fact[] => {
      const { note } = rich(fact[1]);
      return note ? [fact, ['', note]] : [fact];
    });
  if (block.kind === 'list') return block.items.map((item) => [block.title, item]);
  return block.kind === 'table' || block.kind === 'heading' ? [] : [['Aviso', block.text]];
}

export const reportXlsx = ({ name, rut, sample, date, summary, sheets }: Report): Promise<Uint8Array> =>
  writeWorkbook([
    factSheet('Resumen', [
      ['Contribuyente', name],
      ['RUT', formatRut(rut)],
      ['Preparado el', dateCell(date)],
      ...(sample ? [['Aviso', SAMPLE_LABEL] satisfies Fact] : []),
      ...summary.flatMap(factsOf),
    ]),
    ...sheets.map(tableSheet),
  ]);
