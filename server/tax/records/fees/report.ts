import { periodOf } from '../../../../lib/domain/calendar-date.ts';
import { isPeriod, type Period, toPeriod } from '../../../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../../../lib/domain/pesos.ts';
import { splitRut } from '../../../../lib/domain/rut.ts';
import { type ProblemLog, quoted, Unreadable } from '../../formats/problems.ts';
import { DateOrder, monthNamed } from '../../formats/table/dates.ts';
import {
  type Columns,
  columnsOf,
  type Header,
  headingKey,
  isFootnote,
  isTotalsLabel,
  repeatsHeader,
  rutInTitle,
  titleOf,
} from '../../formats/table/header.ts';
import { CellFault, readWhole, writtenRut } from '../../formats/table/numbers.ts';
import { RowCells, requireColumns } from '../../formats/table/row-cells.ts';
import type { FileName } from '../file-name.ts';
import type { Found } from '../kind.ts';
import type { FeeReceipt, FeesPart } from './part.ts';
import { FEE_AMOUNTS, feeSums } from './part.ts';

const HEADINGS = {
  folio: ['n', 'no', 'nro', 'numero', 'nboleta', 'folio'],
  date: ['fecha', 'fechaboleta'],
  state: ['estado'],
  rut: ['rut', 'rutemisor'],
  checkDigit: ['dv'],
  name: ['nombreorazonsocial', 'nombre', 'razonsocial'],
  gross: ['brutos', 'bruto'],
  withheld: ['retenido', 'retenidos', 'retencion'],
  paid: ['pagado', 'liquidos', 'liquido'],
};

type Field = keyof typeof HEADINGS;

const REQUIRED = {
  folio: 'N°',
  date: 'Fecha',
  state: 'Estado',
  rut: 'Rut',
  gross: 'Brutos',
  withheld: 'Retenido',
  paid: 'Pagado',
};

const ANNULLED = /^(anulad[ao]|nul[ao]|anul)$/;
const VALID = /^(vigente|vig|observad[ao].*)$/;
const NOT_A_RUT = new CellFault('no es un RUT');

export function isFeesHeader(keys: string[]): boolean {
  const { gross, withheld, paid, state } = columnsOf(HEADINGS, keys);
  return [gross, withheld, paid, state].filter((column) => column >= 0).length >= 3;
}

/** `Informe correpondiente al mes  09 del año 2026`, with the SII's own spelling and spaces. */
function periodInTitle(title: string): Period | null {
  const [, month = '', year] = /\bmes (?:de )?(\w+) del? (?:a\S{1,6}o )?(\d{4})/i.exec(title) ?? [];
  const period = toPeriod(Number(year), Number(month) || monthNamed(month.toLowerCase()));
  return isPeriod(period) ? period : null;
}

function commonestPeriod(receipts: readonly FeeReceipt[]): Period | null {
  const counts = new Map<Period, number>();
  for (const { date } of receipts) counts.set(periodOf(date), (counts.get(periodOf(date)) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? null;
}

function readReceipt(row: RowCells<Field>, line: number, dates: DateOrder): FeeReceipt {
  const rut = splitRut(writtenRut(row.text('rut'), row.text('checkDigit')));
  const annulled = ANNULLED.test(headingKey(row.text('state')));
  const gross = row.whole('gross', { required: !annulled });
  const paid = row.whole('paid');
  const receipt = {
    line,
    folio: row.whole('folio', { required: true }),
    date: row.date('date', dates),
    rut: `${rut?.body}-${rut?.checkDigit}`,
    name: row.text('name'),
    annulled,
    gross,
    withheld: row.whole('withheld', { required: !annulled && paid !== gross && row.text('withheld') === '' }),
    paid,
  };
  if (!rut) row.reject('rut', NOT_A_RUT);
  return receipt;
}

/** The label spans seven columns, and a program that undoes that leaves the sums right beside it. */
function disagreement(cells: string[], columns: Columns<Field>, receipts: readonly FeeReceipt[]): string | null {
  const stated = cells[columns.gross]
    ? FEE_AMOUNTS.map((amount) => cells[columns[amount]] ?? '')
    : cells.filter((cell) => /\d/.test(cell));
  const sums = feeSums(receipts);
  const amount = FEE_AMOUNTS.find((name, at) => readWhole(stated[at] ?? '') !== sums[name]);
  return amount
    ? `En «${REQUIRED[amount]}» las boletas suman ${formatPesos(sums[amount])}, y la fila de totales dice ${quoted(stated[FEE_AMOUNTS.indexOf(amount)] ?? '')}. El mes queda incompleto: descarga el informe de nuevo.`
    : null;
}

function readRows(header: Header, columns: Columns<Field>, log: ProblemLog) {
  const byKey = new Map<string, FeeReceipt>();
  const unknownStates = new Set<string>();
  const dates = new DateOrder();
  let totals: { line: number; cells: string[] } | undefined;
  let unreadable = 0;
  for (const cells of header.rows) {
    const { line } = header.rows;
    const filled = cells.filter(Boolean);
    if (isTotalsLabel(filled[0] ?? '') || isTotalsLabel(cells[columns.folio] ?? '')) {
      totals ??= { line, cells };
      continue;
    }
    const isRemark = filled.length === 1 && (totals !== undefined || filled[0]?.startsWith('(*)'));
    if (isRemark || isFootnote(cells) || repeatsHeader(header, cells)) continue;
    const row = new RowCells(header, columns, cells);
    const receipt = readReceipt(row, line, dates);
    const key = `${receipt.rut} ${receipt.folio}`;
    const twin = byKey.get(key);
    if (row.fault) {
      unreadable++;
      log.add(line, row.fault);
    } else if (twin) {
      if (twin.withheld !== receipt.withheld || twin.annulled !== receipt.annulled) unreadable++;
      log.add(line, `La boleta ${receipt.folio} de este emisor ya aparece en la línea ${twin.line}. Se contó una vez.`);
    } else {
      byKey.set(key, receipt);
      if (!receipt.annulled && !VALID.test(headingKey(row.text('state')))) unknownStates.add(row.text('state'));
    }
  }
  dates.refuseIfMonthFirst();
  if (unknownStates.size > 0)
    log.notes.push(
      `Las boletas con un estado desconocido (${[...unknownStates].slice(0, 5).map(quoted).join(', ')}) se contaron como vigentes.`,
    );
  return { receipts: [...byKey.values()], unreadable, totals };
}

/** The monthly report of boletas de honorarios received. Only its title holds the taxpayer and the month. */
export function readFeeReport(header: Header, name: FileName, log: ProblemLog): Found<Omit<FeesPart, 'period'>> {
  const title = titleOf(header);
  if (header.keys.some((key) => /^ret\w*emisor$/.test(key)) || /\b(BTE|boletas)\b.{0,30}\bemitidas\b/i.test(title))
    throw new Unreadable(
      'unsupported',
      'es un informe de boletas emitidas. Sereno lee el informe mensual de boletas de honorarios recibidas; las boletas de terceros llegan al sincronizar con el SII.',
    );
  const columns = columnsOf(HEADINGS, header.keys);
  requireColumns(header, columns, REQUIRED, 'un informe de boletas de honorarios');
  const { receipts, unreadable, totals } = readRows(header, columns, log);
  const titled = periodInTitle(title);

  let partial = unreadable > 0 ? `hay ${formatCount(unreadable, 'fila ilegible', 'filas ilegibles')}` : null;
  const mismatch = !partial && totals && disagreement(totals.cells, columns, receipts);
  if (totals && mismatch) {
    partial = 'sus filas no suman sus totales';
    log.add(totals.line, mismatch);
  } else if (!partial && !totals && titled && receipts.length > 0) {
    partial = 'el informe termina antes de su fila de totales';
    log.add(
      header.rows.line,
      'El informe termina sin su fila de totales. El mes queda incompleto: descárgalo de nuevo.',
    );
  }

  const likeliest = commonestPeriod(receipts);
  const taxpayer = /Contribuyente ?: ?(.*?) ?\bRUT\b/i.exec(title)?.[1];
  return {
    kind: 'fees',
    rut: rutInTitle(title),
    period: titled ?? (name.mentionedPeriod === likeliest ? likeliest : null),
    likeliestPeriod: titled ?? likeliest ?? name.mentionedPeriod,
    profile: taxpayer ? { name: taxpayer } : {},
    documents: receipts.length,
    content: { kind: 'fees', book: 'fees-received', receipts, partial },
  };
}
