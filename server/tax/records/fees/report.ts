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
  noteRemark,
  repeatsHeader,
  rowsAbove,
  rowsAhead,
  runsInOrder,
  rutInTitle,
  saysNoData,
  titleOf,
} from '../../formats/table/header.ts';
import { CellFault, readWhole, writtenRut } from '../../formats/table/numbers.ts';
import { RowCells, requireColumns } from '../../formats/table/row-cells.ts';
import type { FileName } from '../file-name.ts';
import type { Found } from '../kind.ts';
import { ROUNDING } from '../rcv/codes.ts';
import { amounts, numbered, words } from '../rcv/headings.ts';
import type { FeeReceipt, FeesPart } from './part.ts';
import { FEE_AMOUNTS, feeSums, ownWithheldIn } from './part.ts';

const HEADINGS = {
  folio: [
    'folio',
    'foliobhe',
    'folioboleta',
    ...numbered('boleta bhe folio documento doc'),
    'boleta',
    'documento',
    'numero',
    'nro',
    'no',
    'n',
  ],
  date: ['fecha', 'fechaboleta', 'fechaemision', 'fechadeemision'],
  state: ['estado'],
  rut: ['rut', 'rutemisor', 'rutprestador', 'rutproveedor', 'rutcliente', 'rutreceptor'],
  checkDigit: ['dv'],
  name: words(
    'nombreorazonsocial nombre razonsocial nombreemisor nombreprestador nombrereceptor prestador proveedor cliente',
  ),
  gross: amounts('brutos bruto honorariobruto honorariosbrutos'),
  withheld: amounts('retenido retenidos retencion retreceptor retencionreceptor retenciondeterceros impuestoretenido'),
  ownWithheld: ['retemisor', 'retencionemisor', 'retencioncontribuyente'],
  paid: amounts('pagado liquidos liquido liquidopagado'),
};

type Field = keyof typeof HEADINGS;

const REQUIRED = {
  folio: 'N°',
  date: 'Fecha',
  rut: 'Rut',
  gross: 'Brutos',
  withheld: 'Retenido',
  paid: 'Pagado',
};

const ANNULLED = /^(anulad[ao](por.*|el\d+)?|nul[ao]|anul)$/;
const VALID = /^(|vigente|vig|observad[ao].*)$/;
const NOT_A_RUT = new CellFault('no es un RUT');

/** A heading may quote the year's rate: `Retención 15,25%`. */
const withoutRates = (keys: string[]): string[] => keys.map((key) => key.replace(/^(ret\D*)\d+$/, '$1'));

export function isFeesHeader(keys: string[]): boolean {
  const { gross, withheld, paid, state } = columnsOf(HEADINGS, withoutRates(keys));
  const hasVat = keys.some((key) => /^(monto|mnt|total)?iva/.test(key));
  return !hasVat && [gross, withheld, paid, state].filter((column) => column >= 0).length >= 3;
}

const SAMPLED_ROWS = 40;

/** Of several columns that could be the folio, the first that does not just count the rows. */
function folioColumn(header: Header): number {
  const sample = rowsAhead(header, SAMPLED_ROWS).filter(isLikeARow);
  const columns = HEADINGS.folio.flatMap((heading) =>
    header.keys.flatMap((key, column) => (key === heading ? column : [])),
  );
  const isCounter = (column: number) => sample[0]?.[column] === '1' && runsInOrder(sample, column);
  const holdsFolios = (column: number) => sample.some((cells) => typeof readWhole(cells[column] || '?') === 'number');
  return (
    columns.find((column) => holdsFolios(column) && !isCounter(column)) ?? columns.find(holdsFolios) ?? columns[0] ?? -1
  );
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
  const said = /\b(emitid|recibid)[ao]s\b/i.exec(title)?.[1]?.toLowerCase();
  if (said) return said === 'emitid';
  const namesCustomer = header.keys.some((key) => /^(rut|nombre)?cliente$/.test(key)) && !names('emisor');
  return (
    columnsOf(HEADINGS, header.keys).ownWithheld >= 0 || name.saysIssued || (namesCustomer && name.side !== 'purchases')
  );
}

/** The label spans seven columns, and a program that undoes that leaves the sums right beside it. */
function disagreement(
  header: Header,
  cells: string[],
  columns: Columns<Field>,
  receipts: readonly FeeReceipt[],
): string | null {
  const summed = [...FEE_AMOUNTS, 'ownWithheld' as const]
    .filter((amount) => columns[amount] >= 0)
    .sort((a, b) => columns[a] - columns[b]);
  const stated = cells[columns.gross]
    ? summed.map((amount) => cells[columns[amount]] ?? '')
    : cells.filter((cell) => /\d/.test(cell));
  const sums = { ...feeSums(receipts), ownWithheld: ownWithheldIn(receipts) };
  if (columns.ownWithheld < 0) sums.withheld += sums.ownWithheld;
  const amount = summed.find((name, at) => readWhole(stated[at] ?? '') !== sums[name]);
  return amount
    ? `En «${header.cells[columns[amount]]}» las boletas suman ${formatPesos(sums[amount])}, y la fila de totales dice ${quoted(stated[summed.indexOf(amount)] ?? '')}. El mes queda incompleto: descarga el informe de nuevo.`
    : null;
}

function readRows(header: Header, columns: Columns<Field>, issued: boolean, log: ProblemLog) {
  const byKey = new Map<string, FeeReceipt>();
  const unknownStates = new Set<string>();
  const dates = new DateOrder();
  let totals: { line: number; cells: string[] } | undefined;
  let [unreadable, saysNone] = [0, false];
  for (const cells of header.rows) {
    const { line } = header.rows;
    const filled = cells.filter(Boolean);
    if (isTotalsLabel(filled[0] ?? '') || isTotalsLabel(cells[columns.folio] ?? '')) {
      totals ??= { line, cells };
      continue;
    }
    saysNone ||= filled.length === 1 && saysNoData(filled[0] ?? '');
    noteRemark(cells, line, log);
    const isRemark =
      filled.length === 1 && !isLikeARow(cells) && (totals || /^(\(\*\)|no (se|hay|existen) )/i.test(filled[0] ?? ''));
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
  return { receipts: [...byKey.values()], unreadable, totals, saysNone };
}

/** The share of a boleta that may also be withheld for the préstamo solidario, outside `Retenido`. */
const LOAN_SHARE = 0.03;

function addsUp({ annulled, gross, withheld, paid, ownWithheld = 0 }: FeeReceipt): boolean {
  const gaps = [0, ownWithheld, gross * LOAN_SHARE].map((more) => Math.abs(gross - withheld - more - paid));
  return annulled || paid === 0 || paid === gross || Math.min(...gaps) <= ROUNDING;
}

/** The monthly report of boletas de honorarios, received or issued. Only its title holds the taxpayer and the month. */
export function readFeeReport(header: Header, name: FileName, log: ProblemLog): Found<Omit<FeesPart, 'period'>> {
  const title = titleOf(header);
  if (/\bBTE\b|\bde terceros\b/i.test(title))
    throw new Unreadable('unsupported', 'es un informe de boletas de terceros, que llegan al sincronizar con el SII.');
  const issued = isOfIssued(header, title, name);
  const columns = columnsOf(
    issued ? { ...HEADINGS, rut: HEADINGS.rut.toReversed() } : HEADINGS,
    withoutRates(header.keys),
  );
  columns.folio = folioColumn(header);
  requireColumns(header, columns, REQUIRED, 'un informe de boletas de honorarios');
  const { receipts, unreadable, totals, saysNone } = readRows(header, columns, issued, log);
  const titled = periodInTitle(title);

  let partial = unreadable > 0 ? `hay ${formatCount(unreadable, 'fila ilegible', 'filas ilegibles')}` : null;
  const mismatch = !partial && totals && disagreement(header, totals.cells, columns, receipts);
  if (totals && mismatch) {
    partial = 'sus filas no suman sus totales';
    log.add(totals.line, mismatch);
  } else if (!partial && !totals && (receipts.length > 0 ? titled : !saysNone)) {
    partial = 'el informe termina antes de su fila de totales';
    log.add(
      header.rows.line,
      'El informe termina sin su fila de totales. El mes queda incompleto: descárgalo de nuevo.',
    );
  }
  for (const { line } of totals ? [] : receipts.filter((receipt) => !addsUp(receipt))) {
    partial ??= 'hay boletas cuyos montos no cuadran';
    log.add(line, 'El bruto menos la retención no da lo pagado. Revisa los tres montos.');
  }
  const likeliest = commonestPeriod(receipts);
  const stray = titled ? undefined : receipts.find(({ date, annulled }) => !annulled && periodOf(date) !== likeliest);
  if (stray) {
    partial ??= 'trae boletas de varios meses';
    log.add(stray.line, 'El archivo trae boletas de varios meses. Sube un archivo por cada mes.');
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
