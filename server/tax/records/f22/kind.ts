import { Unreadable } from '../../formats/problems.ts';
import { columnsOf } from '../../formats/table/header.ts';
import { CellFault, readWhole } from '../../formats/table/numbers.ts';
import { F22 } from '../../forms/f22/lines.ts';
import { f29 } from '../../forms/f29/lines.ts';
import type { RecordKind } from '../kind.ts';
import type { FilingPart } from '../parts.ts';
import { readCode } from '../returns/codes.ts';
import type { FilingsContent } from '../returns/filings.ts';
import { filing, RETURN_FILES } from '../returns/kind.ts';
import { type TableForm, TableReader } from '../returns/table.ts';
import { HEADINGS } from '../returns/table-layout.ts';
import { describeF22, mismatchInF22, periodOfTaxYear, readF22Value, statesF22Line } from './codes.ts';

const F22_HEADINGS = {
  ...HEADINGS,
  // The second is what is left of the first where its ñ was lost.
  period: ['anotributario', 'aotributario', 'aniotributario', 'anotributarioat', 'at'],
  code: ['codigo', 'cod', 'codigof22'],
};

const NOT_A_TAX_YEAR = new CellFault('no es un año tributario, como 2026');

const F22_TABLE: TableForm = {
  name: 'F22',
  describe: describeF22,
  readPeriod(cell) {
    const year = readWhole(cell.normalize('NFKC').replace(/^AT\W*/i, ''));
    return typeof year === 'number' && year > 2000 && year < 2100 ? periodOfTaxYear(year) : NOT_A_TAX_YEAR;
  },
  readValue: readF22Value,
  check({ period, line }, filed, log) {
    if ([f29.totalDebits, f29.totalCredits].every(({ code }) => code in filed.codes) && !('305' in filed.codes))
      throw new Unreadable(
        'ambiguous',
        `trae códigos de un F29 (línea ${line}) bajo «Año Tributario». Una tabla de F29 lleva la columna «Periodo».`,
      );
    if (!statesF22Line(filed)) filed.doubt = 'La tabla no trae ningún código del F22.';
    const cause = filed.doubt ?? mismatchInF22(filed, period);
    if (cause)
      log.add(
        line,
        `El ${describeF22(period)} no cuadra, así que no se usa: ${cause.replace(/\.$/, '')}. Revisa que estén todos sus códigos.`,
      );
  },
};

/** The wide form's code of each column. */
const codeColumnsIn = (cells: string[]) =>
  cells.flatMap((cell, column) => {
    const code = readCode(cell);
    return code ? { code, column } : [];
  });

/** The F29's table, with the tax year for the month. */
export const f22: RecordKind<FilingPart, FilingsContent> = {
  ...filing,
  files: {
    ...RETURN_FILES,
    recognises(keys, cells) {
      const { period, code, value } = columnsOf(F22_HEADINGS, keys);
      if (period < 0 || columnsOf(HEADINGS, keys).period >= 0) return false;
      return code >= 0 || value >= 0 || codeColumnsIn(cells).some((each) => F22.lineOf(each.code));
    },
    read(header, _name, log) {
      const columns = columnsOf(F22_HEADINGS, header.keys);
      const isLong = columns.code >= 0 && columns.value >= 0;
      const codeColumns = isLong ? [] : codeColumnsIn(header.cells);
      if (!isLong && codeColumns.length === 0)
        throw new Unreadable(
          'unknown-kind',
          `parece una tabla de F22, pero a su encabezado (línea ${header.line}) le falta «${columns.code < 0 ? 'Codigo' : 'Valor'}».`,
        );
      return { ...new TableReader(F22_TABLE, header, { columns, codeColumns }, log).read(), kind: 'f22' };
    },
  },
};
