import { type Columns, columnsOf } from '../../formats/table/header.ts';
import { readCode } from './codes.ts';

const HEADINGS = {
  rut: ['rut', 'rutcontribuyente', 'rutcliente', 'rutempresa'],
  checkDigit: ['dv'],
  period: ['periodo', 'periodotributario', 'mes'],
  year: ['ano', 'anio'],
  folio: ['folio'],
  filedOn: ['fechapresentacion', 'fechadepresentacion', 'fechadeclaracion', 'fechadedeclaracion', 'fecha'],
  type: ['tipodeclaracion', 'tipodedeclaracion', 'tipo'],
  state: ['estado'],
  code: ['codigo', 'cod', 'codigof29'],
  value: ['valor', 'monto'],
};

export type TableField = keyof typeof HEADINGS;

export interface F29Layout {
  columns: Columns<TableField>;
  /** The wide form's code of each column. Empty in the long form. */
  codeColumns: { code: string; column: number }[];
}

/** Also `Total débitos (538)`. */
const codeInHeading = (cell: string): string | null =>
  readCode(cell) ?? readCode(/[[(]\d{1,4}[\])]$/.exec(cell)?.[0] ?? '');

export function f29Layout(keys: string[], cells: string[]): F29Layout {
  const columns = columnsOf(HEADINGS, keys);
  const isLong = columns.code >= 0 && columns.value >= 0;
  const codeColumns = cells.flatMap((cell, column) => {
    const code = isLong ? null : codeInHeading(cell);
    return code ? [{ code, column }] : [];
  });
  return { columns, codeColumns };
}

/** Also true for a long table that lacks one of its three columns, which deserves a message that names it. */
export function isF29Header(keys: string[], cells: string[]): boolean {
  const { columns, codeColumns } = f29Layout(keys, cells);
  if (columns.period < 0) return columns.code >= 0 && keys.includes('valor');
  // A title such as `Periodo;2026` names a year, not a code.
  const codes = codeColumns.filter(({ code }) => code.length < 4);
  return columns.code >= 0 || keys.includes('valor') || codes.length > 1 || codes.some(({ code }) => Number(code) > 12);
}
