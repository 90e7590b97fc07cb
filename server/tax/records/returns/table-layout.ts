import { type Columns, columnsOf } from '../../formats/table/header.ts';
import { lineOf } from '../../forms/f29/lines.ts';
import { readCode } from './codes.ts';

export const HEADINGS = {
  rut: ['rut', 'rutcontribuyente', 'rutcliente', 'rutempresa'],
  checkDigit: ['dv'],
  period: ['periodo', 'periodotributario', 'mes', 'mesano', 'mesperiodo'],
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
  /** Of every row, where no column gives it. */
  period?: string;
  /** The wide form's code of each column. Empty in the long form. */
  codeColumns: { code: string; column: number }[];
  /** Further columns of codes and their values, as the printed form sets them side by side. */
  pairs?: { code: number; value: number }[];
}

/** The form has codes for these too, which a heading may quote. */
const FIELDS_BY_CODE: Record<string, TableField> = { 3: 'rut', 7: 'folio', 15: 'period' };

const AFTER_A_CITATION = /\b(art|art[ií]culo|ley|dl|l[ií]nea|form|formulario|f|n|no|nro|tasa)\W*\d+$/i;

/** As `readCode`, and also `Total débitos 538`, where the number is a code of the form and no article of a law. */
function codeInHeading(cell: string): string | null {
  const last = /^\D*\p{L}[\s:._\p{Pd}]*(\d{2,3})$/u.exec(cell)?.[1];
  return readCode(cell) ?? (last && lineOf(last) && !AFTER_A_CITATION.test(cell) ? String(Number(last)) : null);
}

export const isF29Heading = (key: string): boolean => Object.values(HEADINGS).flat().includes(key);

/** Whether a heading that gave no code seems meant to. */
export const hintsAtCode = (cell: string): boolean => /^\d|c\S{1,2}d\S*\W*\d|[[(]\d{2,3}(?![\d%]| %)/i.test(cell);

export function f29Layout(keys: string[], cells: string[]): F29Layout {
  const columns = columnsOf(HEADINGS, keys);
  const codes = cells.map((cell) => (/\d/.test(cell) ? codeInHeading(cell) : null));
  for (const [code, field] of Object.entries(FIELDS_BY_CODE)) {
    const column = codes.indexOf(code);
    if (columns[field] < 0 && HEADINGS[field].some((heading) => keys[column]?.includes(heading)))
      columns[field] = column;
  }
  const isLong = columns.code >= 0 && columns.value >= 0;
  const fields = Object.values(columns);
  const codeColumns = codes.flatMap((code, column) =>
    code && !isLong && !fields.includes(column) ? [{ code, column }] : [],
  );
  const pairs = keys.flatMap((key, code) => {
    const value =
      code > columns.code && key === keys[columns.code] ? keys.indexOf(keys[columns.value] ?? '', code) : -1;
    return isLong && value > columns.value ? { code, value } : [];
  });
  return { columns, codeColumns, pairs };
}

/** Also true for a long table that lacks one of its three columns, which deserves a message that names it. */
export function isF29Header(keys: string[], cells: string[]): boolean {
  const { columns, codeColumns } = f29Layout(keys, cells);
  if (columns.period < 0)
    return columns.code >= 0 && columns.value >= 0 && (keys.includes('valor') || keys.length <= 3);
  // A title such as `Periodo;2026` names a year, not a code.
  const codes = codeColumns.filter(({ code }) => code.length < 4);
  return columns.code >= 0 || keys.includes('valor') || codes.length > 1 || codes.some(({ code }) => Number(code) > 12);
}
