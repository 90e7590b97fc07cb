import { periodOf } from '../../../../lib/domain/calendar-date.ts';
import { isPeriod, type Period, toPeriod } from '../../../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../../../lib/domain/pesos.ts';
import { splitRut } from '../../../../lib/domain/rut.ts';
import { type ProblemLog, quoted, Unreadable } from '../../formats/problems.ts';
import { DateOrder, monthNamed } from '../../formats/table/dates.ts';
import {
  type Columns,
  CUT_SHORT,
  columnsOf,
  type Header,
  headingKey,
  isFootnote,
  isLikeARow,
  isTotalsLabel,
  lostDigits,
  repeatsHeader,
  rowsAbove,
  rutInTitle,
  titleOf,
} from '../../formats/table/header.ts';
import { CellFault, readWhole, writtenRut } from '../../formats/table/numbers.ts';
import { RowCells, requireColumns } from '../../formats/table/row-cells.ts';
import type { FileName } from '../file-name.ts';
import type { Found } from '../kind.ts';
import type { FeeReceipt, FeesPart } from './part.ts';
import { FEE_AMOUNTS, feeSums, ownWithheldIn } from './part.ts';

const HEADINGS = {
  // Beside any other of these, `N°` only counts the rows.
  folio: [
    'folio',
    'foliobhe',
    'folioboleta',
    'nboleta',
    'noboleta',
    'nroboleta',
    'numeroboleta',
    'numerodeboleta',
    'boleta',
    'ndocumento',
    'nrodocumento',
    'numero',
    'nro',
    'no',
    'n',
  ],
  date: ['fecha', 'fechaboleta', 'fechaemision'],
  state: ['estado'],
  rut: ['rut', 'rutemisor', 'rutreceptor'],
  checkDigit: ['dv'],
  name: ['nombreorazonsocial', 'nombre', 'razonsocial', 'nombreemisor', 'nombrereceptor'],
  gross: ['brutos', 'bruto', 'montobruto'],
  withheld: ['retenido', 'retenidos', 'retencion', 'retreceptor', 'retencionreceptor', 'retenciondeterceros'],
  ownWithheld: ['retemisor', 'retencionemisor', 'retencioncontribuyente'],
  paid: ['pagado', 'liquidos', 'liquido', 'montoliquido'],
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

export function commonestPeriod(receipts: readonly FeeReceipt[]): Period | null {
  const counts = new Map<Period, number>();
  for (const { date } of receipts) counts.set(periodOf(date), (counts.get(periodOf(date)) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? null;
}

function readReceipt(row: RowCells<Field>, line: number, dates: DateOrder, issued: boolean): FeeReceipt {
  const rut = splitRut(writtenRut(row.text('rut'), row.text('checkDigit')));
  const annulled = ANNULLED.test(headingKey(row.text('state')));
  const gross = row.whole('gross', { required: !annulled });
  const paid = row.whole('paid');
  const ownWithheld = row.whole('ownWithheld');
  const receipt = {
    line,
    folio: row.whole('folio', { required: true }),
    date: row.date('date', dates),
    rut: `${rut?.body}-${rut?.checkDigit}`,
    name: row.text('name'),
    annulled,
    gross,
    withheld: row.whole('withheld', {
      required: !annulled && paid !== gross && !ownWithheld && row.text('withheld') === '',
    }),
    paid,
  };
  if (!rut) row.reject('rut', NOT_A_RUT);
  if (!issued) return receipt;
  // Under one heading for both, what was not taken from the payment is the issuer's own to pay.
  return !ownWithheld && paid === gross
    ? { ...receipt, withheld: 0, ownWithheld: receipt.withheld }
    : { ...receipt, ownWithheld };
}

/** The two reports may share their headings. The band above those, or the title, then names the other party. */
function isOfIssued(header: Header, title: string, name: FileName): boolean {
  const band = (rowsAbove(header).at(-1)?.cells ?? []).map(headingKey);
  const names = (party: string) => band.includes(party) || header.keys.includes(`rut${party}`);
  if (names('emisor') !== names('receptor')) return names('receptor');
  const said = /\b(emitidas|recibidas)\b/i.exec(title)?.[1]?.toLowerCase();
  return said ? said === 'emitidas' : columnsOf(HEADINGS, header.keys).ownWithheld >= 0 || name.saysIssued;
}

/** The label spans seven columns, and a program that undoes that leaves the sums right beside it. */
function disagreement(
  header: Header,
  cells: string[],
  columns: Columns<Field>,
  receipts: readonly FeeReceipt[],
): string | null {
  const amounts = [...FEE_AMOUNTS, 'ownWithheld' as const]
    .filter((amount) => columns[amount] >= 0)
    .sort((a, b) => columns[a] - columns[b]);
  const stated = cells[columns.gross]
    ? amounts.map((amount) => cells[columns[amount]] ?? '')
    : cells.filter((cell) => /\d/.test(cell));
  const sums = { ...feeSums(receipts), ownWithheld: ownWithheldIn(receipts) };
  if (columns.ownWithheld < 0) sums.withheld += sums.ownWithheld;
  const amount = amounts.find((name, at) => readWhole(stated[at] ?? '') !== sums[name]);
  return amount
    ? `En «${header.cells[columns[amount]]}» las boletas suman ${formatPesos(sums[amount])}, y la fila de totales dice ${quoted(stated[amounts.indexOf(amount)] ?? '')}. El mes queda incompleto: descarga el informe de nuevo.`
    : null;
}

function readRows(header: Header, columns: Columns<Field>, issued: boolean, log: ProblemLog) {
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
    const isRemark =
      filled.length === 1 &&
      !isLikeARow(cells) &&
      (totals || /^(\(\*\)|sin datos|no (se|hay|existen) )/i.test(filled[0] ?? ''));
    if (isRemark || isFootnote(cells) || repeatsHeader(header, cells)) continue;
    const row = new RowCells(header, columns, cells);
    const receipt = readReceipt(row, line, dates, issued);
    const { gross, withheld, paid, ownWithheld = 0 } = receipt;
    if (header.rows.unterminated && !receipt.annulled && lostDigits(paid, gross - withheld - ownWithheld))
      row.fault ??= CUT_SHORT;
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

/** The monthly report of boletas de honorarios, received or issued. Only its title holds the taxpayer and the month. */
export function readFeeReport(header: Header, name: FileName, log: ProblemLog): Found<Omit<FeesPart, 'period'>> {
  const title = titleOf(header);
  if (/\bBTE\b|\bde terceros\b/i.test(title))
    throw new Unreadable('unsupported', 'es un informe de boletas de terceros, que llegan al sincronizar con el SII.');
  const issued = isOfIssued(header, title, name);
  const columns = columnsOf(issued ? { ...HEADINGS, rut: HEADINGS.rut.toReversed() } : HEADINGS, header.keys);
  requireColumns(header, columns, REQUIRED, 'un informe de boletas de honorarios');
  const { receipts, unreadable, totals } = readRows(header, columns, issued, log);
  const titled = periodInTitle(title);

  let partial = unreadable > 0 ? `hay ${formatCount(unreadable, 'fila ilegible', 'filas ilegibles')}` : null;
  const mismatch = !partial && totals && disagreement(header, totals.cells, columns, receipts);
  if (totals && mismatch) {
    partial = 'sus filas no suman sus totales';
    log.add(totals.line, mismatch);
  } else if (!partial && !totals && titled) {
    partial = 'el informe termina antes de su fila de totales';
    log.add(
      header.rows.line,
      'El informe termina sin su fila de totales. El mes queda incompleto: descárgalo de nuevo.',
    );
  }
  if (issued)
    log.notes.push('Son las boletas que emitió el contribuyente: no cuentan como honorarios que haya pagado.');
  if (
    issued &&
    columns.ownWithheld < 0 &&
    receipts.some((each) => !each.annulled && !each.withheld && !each.ownWithheld)
  ) {
    partial ??= 'no dice cuánto debe pagar el emisor por las boletas sin retención';
    log.add(
      header.line,
      'Hay boletas sin retención, y falta la columna «Ret. Emisor» con lo que debe pagar quien las emitió.',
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
    content: { kind: 'fees', book: issued ? 'fees-issued' : 'fees-received', receipts, partial },
  };
}
