import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { Unreadable } from '../problems.ts';
import { type DateOrder, NOT_A_DATE } from './dates.ts';
import type { Columns, Header } from './header.ts';
import { CUT_SHORT, lostCells } from './header.ts';
import { CellFault, isBlank, readPesos } from './numbers.ts';

/** Refuses a table that seems to be `what` and lacks a column. `required` has each one's usual heading. */
export function requireColumns<Field extends string>(
  header: Header,
  columns: Columns<Field>,
  required: Partial<Record<Field, string>>,
  what: string,
): void {
  const missing = Object.entries(required).find(([field]) => columns[field as Field] < 0);
  if (missing)
    throw new Unreadable(
      'unknown-kind',
      `parece ${what}, pero a su encabezado (línea ${header.line}) le falta «${missing[1]}».`,
    );
}

const MISSING = new CellFault('no trae un valor');

/** One row's cells by field. A cell that cannot be read gives a stand-in, and the first such leaves its `fault`. */
export class RowCells<Field extends string> {
  fault: string | null = null;
  private readonly header: Header;
  private readonly columns: Columns<Field>;
  private readonly cells: readonly string[];

  constructor(header: Header, columns: Columns<Field>, cells: readonly string[]) {
    this.header = header;
    this.columns = columns;
    this.cells = cells;
    if (cells.slice(header.cells.length).some(Boolean)) this.fault = 'La fila tiene más columnas que el encabezado.';
    if (lostCells(header, cells)) this.fault = CUT_SHORT;
  }

  text(field: Field): string {
    return this.cells[this.columns[field]] ?? '';
  }

  reject(field: Field, fault: CellFault): void {
    this.fault ??= fault.about(this.header.cells[this.columns[field]] ?? '', this.text(field));
  }

  /** Blank is 0, unless it is `required`. */
  whole(field: Field, { required = false } = {}): number {
    if (this.columns[field] >= this.cells.length) this.fault ??= 'La fila está cortada: le faltan columnas.';
    const value = required && isBlank(this.text(field)) ? MISSING : readPesos(this.text(field));
    if (!(value instanceof CellFault)) return value;
    this.reject(field, value);
    return 0;
  }

  date(field: Field, order: DateOrder): CalendarDate {
    const date = order.read(this.text(field), this.header.rows.line);
    if (!date) this.reject(field, NOT_A_DATE);
    return date ?? '';
  }
}
