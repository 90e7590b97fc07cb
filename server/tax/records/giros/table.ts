import { formatDate } from '../../../../lib/domain/calendar-date.ts';
import { formatPeriod } from '../../../../lib/domain/period.ts';
import { formatCount, formatInteger, formatPesos } from '../../../../lib/domain/pesos.ts';
import type { ProblemLog } from '../../formats/problems.ts';
import { Unreadable } from '../../formats/problems.ts';
import { DateOrder, readPeriod } from '../../formats/table/dates.ts';
import {
  CUT_SHORT,
  columnsOf,
  findHeader,
  type Header,
  headingKey,
  isLikeARow,
  isTotalsLabel,
  repeatsHeader,
  rowsAbove,
  rutInTitle,
  titleOf,
} from '../../formats/table/header.ts';
import { CellFault, isBlank, MOST_PESOS_IN_A_FILE, readPesos } from '../../formats/table/numbers.ts';
import { RowCells, requireColumns } from '../../formats/table/row-cells.ts';
import { sum } from '../../rounding.ts';
import { type Found, noAmounts, type RecordKind } from '../kind.ts';
import { type Giro, type GirosPart, isAnnulled } from './part.ts';

const HEADINGS = {
  period: ['periodo', 'periodotributario'],
  folio: ['foliogiro', 'foliodelgiro', 'folio'],
  form: ['formularioasociado'],
  issuedOn: ['fechadeemision', 'fechaemision'],
  dueOn: ['fechadevencimiento', 'fechavencimiento', 'vencimiento'],
  state: ['estado'],
  currency: ['moneda'],
  balance: ['saldo'],
};

type Field = keyof typeof HEADINGS;

const REQUIRED = { period: 'Período', folio: 'Folio Giro', dueOn: 'Fecha de Vencimiento', balance: 'Saldo' };
const COUNT = /se encontr\S+ (\d+) giro/gi;
/** A balance, or two dates: a row that lost its separators, and not the page's own text. */
const LIKE_A_ROW = /\$ ?\d|\d{6}\s+\d+\.\d{3}|\d[/-]\d{4}\s+\d{1,2}[/-]\d/;
const MOST_LINES_OF_PAGE = 5000;
const NO_HEADINGS = 'La fila parece un giro, pero faltan los títulos de las columnas. Copia la tabla entera.';
const NOT_PESOS = new CellFault('no es pesos, la única moneda que Sereno lee');
const NEGATIVE = new CellFault('es negativo');

const saysNone = (keys: string[]): boolean =>
  !hasGirosColumns(keys) && keys.some((key) => key.includes('seencontraron0giro'));

const hasGirosColumns = (keys: string[]): boolean =>
  keys.includes('foliogiro') || (keys.includes('formularioasociado') && keys.includes('saldo'));

/** With no giros, the page's count may be all there is to copy. */
export const isGirosHeader = (keys: string[]): boolean => hasGirosColumns(keys) || saysNone(keys);

function readGiro(row: RowCells<Field>, line: number, dates: DateOrder): Giro {
  const period = readPeriod(row.text('period'));
  if (period instanceof CellFault) row.reject('period', period);
  if (!/^(|pesos?(chilenos?)?|clp|nacional|monedanacional)$/.test(headingKey(row.text('currency'))))
    row.reject('currency', NOT_PESOS);
  const giro = {
    line,
    period: period instanceof CellFault ? '' : period,
    folio: row.whole('folio', { required: true }),
    form: Number(/\d{1,4}/.exec(row.text('form'))?.[0]) || null,
    issuedOn: isBlank(row.text('issuedOn')) ? null : row.date('issuedOn', dates),
    dueOn: row.date('dueOn', dates),
    state: row.text('state'),
    // A blank is no word that it was paid; a spreadsheet's `$ -` is its zero.
    balance: row.whole('balance', { required: row.text('balance') === '' }),
  };
  if (giro.balance < 0) row.reject('balance', NEGATIVE);
  return giro;
}

function readRows(header: Header, log: ProblemLog): { giros: Giro[]; unreadable: number; around: string } {
  const columns = columnsOf(HEADINGS, header.keys);
  requireColumns(header, columns, REQUIRED, 'la tabla de giros del SII');
  const byFolio = new Map<number, Giro>();
  const dates = new DateOrder();
  let [unreadable, around] = [0, ''];
  for (const cells of header.rows) {
    const { line } = header.rows;
    // A selection that starts at the first heading leaves out the empty one above each row's button.
    if (header.cells[0] && !cells[0] && cells.length > header.cells.length) cells.shift();
    const filled = cells.filter(Boolean);
    const row = new RowCells(header, columns, cells);
    if (repeatsHeader(header, cells)) continue;
    if (isTotalsLabel(filled[0] ?? '')) {
      const stated = readPesos(row.text('balance'));
      if (
        log.count > 0 ||
        stated instanceof CellFault ||
        stated <= sum([...byFolio.values()], ({ balance }) => balance)
      )
        continue;
      unreadable++;
      log.add(line, 'Esta fila de totales dice más de lo que suman los giros: a la tabla le faltan filas.');
      continue;
    }
    if (
      filled.length < 3 &&
      !LIKE_A_ROW.test(filled.join(' ')) &&
      readPeriod(row.text('period')) instanceof CellFault
    ) {
      around += ` ${filled.join(' ')}`;
      continue;
    }
    const giro = readGiro(row, line, dates);
    const twin = byFolio.get(giro.folio);
    if (row.fault || (twin && twin.balance !== giro.balance)) unreadable++;
    if (row.fault) log.add(line, row.fault);
    else if (twin) log.add(line, `El folio ${giro.folio} ya aparece en la línea ${twin.line}. Se contó una vez.`);
    else byFolio.set(giro.folio, giro);
  }
  dates.refuseIfMonthFirst();
  return { giros: [...byFolio.values()], unreadable, around };
}

function rowsWithNoHeader({ rows }: Header, log: ProblemLog): ReturnType<typeof readRows> {
  let [unreadable, around] = [0, ''];
  for (const cells of rows)
    if (LIKE_A_ROW.test(cells.join(' '))) {
      unreadable++;
      log.add(rows.line, NO_HEADINGS);
    } else around += ` ${cells.join(' ')}`;
  return { giros: [], unreadable, around };
}

/** A page copied whole has its menus above the table, and several years pasted together may start with one that has none. */
export const girosHeaderIn = (text: Buffer): Header | null =>
  findHeader(text, hasGirosColumns, MOST_LINES_OF_PAGE) ?? findHeader(text, saysNone, MOST_LINES_OF_PAGE);

/** The SII's "Consulta de giros", copied from the screen or saved. */
function readGirosTable(header: Header, log: ProblemLog): Found<GirosPart> {
  const title = titleOf(header);
  const none = saysNone(header.keys);
  const { giros, unreadable: rejected, around } = none ? rowsWithNoHeader(header, log) : readRows(header, log);
  if (balanceOf(giros) >= MOST_PESOS_IN_A_FILE)
    throw new Unreadable(
      'damaged',
      `suma más de ${formatPesos(MOST_PESOS_IN_A_FILE)}, un saldo que ningún contribuyente tiene.`,
    );
  const above = rowsAbove(header);
  const page = `${above.map(({ cells }) => cells.join(' ')).join(' ')} ${around}`.replace(/\s+/g, ' ');
  // A row that kept its cells is reported as it is above any table.
  const loose = above.filter(
    ({ cells }) => cells.filter(Boolean).length <= 3 && isLikeARow(cells) && /\$ ?\d/.test(cells.join()),
  );
  for (const { line } of loose) log.add(line, NO_HEADINGS);
  const unreadable = rejected + loose.length;
  const stated = [...page.matchAll(COUNT)].reduce((sum, [, count]) => sum + Number(count), 0);
  let partial = unreadable > 0 ? `hay ${formatCount(unreadable, 'fila ilegible', 'filas ilegibles')}` : null;
  if (!partial && !none && giros.length === 0 && !/encontr\S+ 0 giro/i.test(page) && header.rows.unterminated) {
    partial = 'la tabla termina en sus títulos';
    log.add(header.line, CUT_SHORT);
  } else if (!partial && stated > giros.length) {
    partial = `el SII encontró ${formatCount(stated, 'giro')} y la tabla trae ${formatInteger(giros.length)}`;
    log.add(header.line, `La tabla está incompleta: ${partial}. Cópiala entera.`);
  }
  return { kind: 'giros', rut: rutInTitle(title), documents: giros.length, content: { kind: 'giros', giros, partial } };
}

const balanceOf = (giros: readonly Giro[]): number => sum(giros, (giro) => (isAnnulled(giro) ? 0 : giro.balance));

const lineOf = ({ line, folio, period, dueOn, state, balance }: Giro): string =>
  `Línea ${line}: giro ${folio} de ${formatPeriod(period)}, vence el ${formatDate(dueOn)}, saldo ${formatPesos(balance)} ${state}`;

export const giros: RecordKind<GirosPart> = {
  files: {
    recognises: isGirosHeader,
    read: (header, _name, log) => readGirosTable(header, log),
    placed: 'taxpayer',
    show: ({ giros, partial }) => ({
      fields: { totals: { ...noAmounts(), total: balanceOf(giros) }, partial },
      totals: `saldo ${formatPesos(balanceOf(giros))}`,
      rows: () => giros.map(({ line: _, ...giro }) => giro),
      lines: (withRows) => (withRows ? giros.map(lineOf) : []),
    }),
  },
  replaced: 'never',
  totals: ({ giros }) => ({ documents: giros.length, total: balanceOf(giros) }),
};
