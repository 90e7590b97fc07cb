import type { MissingRecord } from '../../../../../lib/contracts/draft.ts';
import type { Evidence } from '../../../../../lib/contracts/finding.ts';
import { periodOf } from '../../../../../lib/domain/calendar-date.ts';
import { formatPeriod, formatPeriodRuns, type Period, periodYear } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { rutBody } from '../../../../../lib/domain/rut.ts';
import type { Figure, Figures, Typed } from '../../../engine/draft.ts';
import { type EvidenceList, joined, lineEvidence, listed } from '../../../engine/evidence.ts';
import { type Line, valueIn } from '../../../engine/form.ts';
import { rowsBehind } from '../../../facts/batches.ts';
import { hitEvidence } from '../../../facts/documents/evidence.ts';
import { type Facts, formContextOf } from '../../../facts/facts.ts';
import { declaresReceipts } from '../../../facts/filings.ts';
import { isSettled, type Month } from '../../../facts/month.ts';
import { BOXES, box17, f22, type ProPyme, regimeOfBox } from '../../../forms/f22/lines.ts';
import type { Batch, Side } from '../../../forms/f29/batch.ts';
import { f29 } from '../../../forms/f29/lines.ts';
import { watched } from '../../../parameters/parameters.ts';
import { sum } from '../../../rounding.ts';
import { withheldOf } from '../../withholding/facts.ts';
import { assetsIn, incomeIn, ppmEvidence, ppmPayments, purchasesIn } from '../totals.ts';
import { beganIn, lossOf, type Year, type YearMonth, yearBefore } from '../years.ts';

/** What a year's estimate is made from. */
export interface Basis {
  facts: Facts;
  year: Year;
  regime: ProPyme;
  typed: Typed;
  running: boolean;
  /** Those of the year so far. */
  months: YearMonth[];
}

/** While the year runs, up to the last month with a whole register. */
export function basisOf(facts: Facts, year: Year, regime: ProPyme, typed: Typed): Basis {
  const running = year.year >= periodYear(facts.asOf);
  const ended = year.months.filter(({ period }) => period < periodOf(facts.asOf));
  const last = ended.findLastIndex(({ month }) => month?.sales || month?.purchases);
  const soFar = last >= 0 ? ended.slice(0, last + 1) : ended.length > 0 ? ended : year.months.slice(0, 1);
  return { facts, year, regime, typed, running, months: running ? soFar : year.months };
}

/** A line's figure, with the files that would settle it. */
type Sourced = Figure & { lacks?: { input: MissingRecord['input']; what: string; periods: Period[] }[] };

const inHand = ({ months }: Basis): Month[] => months.flatMap(({ month }) => month ?? []);

const lacking = ({ months }: Basis, lacks: (month: Month | undefined) => unknown): Period[] =>
  months.filter(({ month }) => lacks(month)).map(({ period }) => period);

const monthNote = ({ period }: Month, file: string, what: string, amount: number): Evidence => ({
  kind: 'note',
  file,
  line: null,
  period,
  text: `${what} de ${formatPeriod(period)}`,
  amount,
});

function unlessLacking(figure: Figure, ...lacks: NonNullable<Sourced['lacks']>): Sourced {
  const real = lacks.filter(({ periods }) => periods.length > 0);
  if (real.length === 0) return figure;
  const known = figure.value ? ` Los meses a la vista suman ${formatPesos(figure.value)}.` : '';
  const how = `${real.map(({ what, periods }) => `Falta ${what} de ${formatPeriodRuns(periods)}.`).join(' ')}${known}`;
  return { ...figure, value: null, how, lacks: real };
}

/** Each month's total, and then its documents. */
function fromRegisters(basis: Basis, side: Side, pesos: (batch: Batch) => number, how: string): Figure {
  const months = inHand(basis).filter((month) => month[side]);
  const totalOf = (month: Month) => sum(month[side]?.batches ?? [], pesos);
  const documentsOf = (month: Month): EvidenceList => {
    const source = { side, pesos, counts: () => false, byTaxCode: false };
    const context = formContextOf(month, { months: [] });
    return hitEvidence(
      month.books[side].sheets.flatMap((sheet) =>
        rowsBehind(source, sheet.documents, rutBody(basis.facts.rut), context).map((row) => ({ sheet, ...row })),
      ),
    );
  };
  const evidence = () => {
    const used = months.filter(totalOf);
    const file = (month: Month) => month.books[side].sheets[0]?.origin.name ?? '';
    return joined(
      listed(used.map((month) => monthNote(month, file(month), 'Total', totalOf(month)))),
      ...used.map(documentsOf),
    );
  };
  return { value: sum(months, totalOf), how, evidence };
}

function sales(basis: Basis): Sourced {
  const sellsWithReceipts = inHand(basis).some(({ declared }) => declared && declaresReceipts(declared));
  const mayHideReceipts = ({ declared }: Month) =>
    declared ? declaresReceipts(declared) : sellsWithReceipts || !basis.facts.profile.issuesNoReceipts;
  return unlessLacking(
    fromRegisters(
      basis,
      'sales',
      incomeIn,
      'Ventas propias y de activo fijo, sin IVA, como si todas se hubieran cobrado.',
    ),
    { input: 'sales', what: 'el registro de ventas completo', periods: lacking(basis, (month) => !month?.sales) },
    {
      input: 'sales-summary',
      what: 'el resumen de ventas (boletas)',
      periods: lacking(basis, (month) => month?.sales && !month.sales.receiptsSeen && mayHideReceipts(month)),
    },
  );
}

const bought = (basis: Basis, pesos: (batch: Batch) => number, what: string): Sourced =>
  unlessLacking(
    fromRegisters(basis, 'purchases', pesos, `${what}, con su IVA no recuperable, como si todo se hubiera pagado.`),
    {
      input: 'purchases',
      what: 'el registro de compras completo',
      periods: lacking(basis, (month) => !month?.purchases),
    },
  );

/** In the year so far, a return that is not yet due has paid and withheld nothing. */
const isAwaited = ({ running }: Basis, month: Month | undefined): boolean => running && !!month?.notYetDue;

function fees(basis: Basis): Sourced {
  const reported = inHand(basis).flatMap((month) => {
    const own = withheldOf(month).fees;
    return own ? { month, ...own } : [];
  });
  const declaresFees = ({ declared }: Month) => !!declared && valueIn(declared, f29.feesWithheld) > 0;
  const paysFees = reported.some(({ gross }) => gross > 0) || inHand(basis).some(declaresFees);
  const needsReport = (month: Month | undefined) => {
    if (!month) return true;
    const { fees: report, withheldFlaws } = withheldOf(month);
    const unseen = month.f29 === 'missing' ? paysFees : !isAwaited(basis, month);
    const withheld = month.declared ? declaresFees(month) : unseen;
    return !report && (withheld || withheldFlaws.fees.length > 0);
  };
  const figure = unlessLacking(
    {
      value: sum(reported, ({ gross }) => gross),
      how:
        reported.length > 0
          ? 'El bruto de las boletas de honorarios recibidas, como si todas se hubieran pagado.'
          : 'Sus F29 no declaran retención de honorarios.',
      evidence: () =>
        listed(
          reported.map(({ month, reports, gross }) =>
            monthNote(month, reports[0]?.origin.name ?? '', 'Honorarios brutos', gross),
          ),
        ),
    },
    { input: 'other', what: 'el informe de boletas de honorarios', periods: lacking(basis, needsReport) },
  );
  return { ...figure, asked: figure.value === null };
}

function wages(basis: Basis): Figure {
  const books = inHand(basis).flatMap((month) => {
    const { cost = null, origin } = withheldOf(month).payroll ?? {};
    return cost !== null && origin
      ? { cost, note: monthNote(month, origin.name, 'Costo de las remuneraciones', cost) }
      : [];
  });
  if (books.length < basis.months.length)
    return {
      value: null,
      asked: true,
      how: 'Escribe el costo total del período: haberes más aportes del empleador, o 0 si no tiene trabajadores. También sale de los Libros de Remuneraciones de todos los meses.',
    };
  return {
    value: sum(books, ({ cost }) => cost),
    how: 'Haberes más aportes del empleador, según los Libros de Remuneraciones.',
    evidence: () => listed(books.map(({ note }) => note)),
  };
}

function earlierLoss({ facts, year }: Basis): Figure {
  const before = yearBefore(facts, year);
  const { declared } = before;
  const regime = declared && regimeOfBox(declared.codes);
  // A loss from the general regime enters by a line of its own.
  const loss = regime === 'general' && lossOf(before) ? null : lossOf(before);
  if (declared && loss !== null)
    return {
      value: loss,
      how: `El F22 por la renta de ${before.period} ${loss > 0 ? 'dejó esta pérdida' : 'no dejó pérdida'}.`,
      evidence: () => lineEvidence(declared, [regime === 'pro-pyme-transparent' ? BOXES[regime].base : box17.base]),
    };
  if (beganIn(facts, year)) return { value: 0, how: `Inició actividades en ${year.period}.` };
  return {
    value: null,
    asked: true,
    how: `Escribe la pérdida del F22 por la renta de ${before.period}, o 0 si no tuvo. También sale de ese F22, si lo cargas.`,
  };
}

/** The PPM, and its indexation, which is income. */
function ppm(basis: Basis): { paid: Sourced; indexation: Sourced; provisional: boolean } {
  const tables = watched(basis.year.parameters);
  const payments = inHand(basis).flatMap((month) => ppmPayments(month, tables));
  const provisional = tables.lacking.size > 0;
  const caveat = provisional ? ' Provisional: falta el IPC de noviembre.' : '';
  const lack = {
    input: 'f29' as const,
    what: 'el F29',
    periods: lacking(basis, (month) => !(month && isSettled(month)) && !isAwaited(basis, month)),
  };
  const of = (value: number, how: string) =>
    unlessLacking({ value, how: how + caveat, evidence: () => ppmEvidence(payments) }, lack);
  const total = sum(payments, ({ indexed }) => indexed);
  return {
    paid: of(total, 'Los PPM de sus F29, reajustados desde el mes en que se pagaron.'),
    indexation: of(
      total - sum(payments, ({ pesos }) => pesos),
      'El reajuste de los PPM, que es ingreso. Si hubo otros ingresos, escribe la suma.',
    ),
    provisional,
  };
}

/** What the records give of each line, the files that are missing, and whether the PPM's index is a guess. */
export function figuresOf(basis: Basis) {
  const box = BOXES[basis.regime];
  const { paid, indexation, provisional } = ppm(basis);
  const credit = basis.typed[f22.assetCredit.code];
  const lines: [Line, Sourced][] = [
    [box.sales, sales(basis)],
    [box.otherIncome, indexation],
    [box.purchases, bought(basis, purchasesIn, 'Compras del registro que no son activo fijo')],
    [box.wages, wages(basis)],
    [box.fees, fees(basis)],
    [box.fixedAssets, bought(basis, assetsIn, 'Compras de activo fijo')],
    [box.earlierLoss, earlierLoss(basis)],
    [f22.ppm, paid],
  ];
  if (credit && box === box17)
    lines.push([
      box.assetCreditIncome,
      { value: credit.value, how: 'El crédito del código 366, que también es ingreso.' },
    ]);
  const lacks = lines.flatMap(([{ code }, figure]) => (basis.typed[code] ? [] : (figure.lacks ?? [])));
  const missing = [...new Map(lacks.map((lack) => [lack.what, lack])).values()].map(
    ({ input, what, periods }): MissingRecord => ({
      input,
      period: periods[0] ?? '',
      message: `Falta ${what} de ${formatPeriodRuns(periods)}.`,
    }),
  );
  const figures: Figures = new Map(lines.map(([{ code }, figure]) => [code, figure]));
  return { figures, missing, provisional };
}
