import type { YearColumn, YearSheet } from '../../../../../lib/contracts/year.ts';
import { type CalendarDate, periodOf } from '../../../../../lib/domain/calendar-date.ts';
import { INPUT_TITLES } from '../../../../../lib/domain/inputs.ts';
import { addMonths, formatPeriod, type Period, periodRange, toPeriod } from '../../../../../lib/domain/period.ts';
import { type Facts, monthAt } from '../../../facts/facts.ts';
import { yearlyDeadlines } from '../../../forms/f22/deadlines.ts';
import { yearEndFactor } from '../../../forms/f22/rates.ts';
import { isActiveIn, noPaymentDeadline } from '../../../forms/f29/due.ts';
import { type Parameters, watched } from '../../../parameters/parameters.ts';
import { sum } from '../../../rounding.ts';
import { withheldOf } from '../../withholding/facts.ts';
import { hidesReceipts, ppmPayments } from '../totals.ts';
import { type ColumnDefinition, SECTIONS, type YearMonth } from './sections.ts';

type StatedMonth = YearMonth & Pick<YearSheet['months'][number], 'state'>;

function stateOf(period: Period, facts: Facts): StatedMonth['state'] {
  const month = monthAt(facts, period);
  if (month?.exemptFromFiling ?? !isActiveIn(period, facts.profile)) return 'inactive';
  return (month?.notYetDue ?? facts.asOf <= noPaymentDeadline(period)) ? 'open' : 'due';
}

function monthOf(period: Period, year: number, facts: Facts, parameters: Parameters): StatedMonth {
  const month = monthAt(facts, period);
  const ppm = month ? ppmPayments(month, parameters) : [];
  return {
    period,
    state: stateOf(period, facts),
    facts: month,
    ppm,
    factors: {
      ppm: ppm[0]?.factor ?? yearEndFactor(addMonths(period, 1), year, parameters),
      withheld: yearEndFactor(period, year, parameters),
    },
  };
}

function columnOf({ key, title, kind, of }: ColumnDefinition, months: StatedMonth[]): YearColumn {
  const values = months.map((month) => of(month) ?? (month.state === 'inactive' ? 0 : null));
  const known = values.filter((value) => value !== null);
  const complete = known.length === values.length;
  const anySeen = months.some((month) => of(month) !== null);
  const total = !kind && (complete || anySeen) ? sum(known, (value) => value) : null;
  return { key, title, unit: kind === 'factor' ? 'factor' : 'pesos', values, total, complete };
}

function missingIn(months: StatedMonth[], asOf: CalendarDate): YearSheet['missing'] {
  const ended = months.filter(({ period, state }) => state !== 'inactive' && period < periodOf(asOf));
  const lacks: [string, (month: StatedMonth) => unknown][] = [
    ['F29 que no se presentó', ({ facts }) => facts?.f29 === 'missing'],
    [INPUT_TITLES.f29, ({ facts, state }) => state === 'due' && !facts?.declared && facts?.f29 !== 'missing'],
    [INPUT_TITLES.sales, ({ facts }) => !facts?.sales],
    [INPUT_TITLES['sales-summary'], ({ facts }) => facts && hidesReceipts(facts)],
    [INPUT_TITLES.purchases, ({ facts }) => !facts?.purchases],
    [INPUT_TITLES.fees, ({ facts }) => !(facts && withheldOf(facts))?.fees],
    [INPUT_TITLES.payroll, ({ facts }) => !(facts && withheldOf(facts))?.payroll],
  ];
  return lacks
    .map(([title, isLacking]) => ({ title, periods: ended.filter(isLacking).map(({ period }) => period) }))
    .filter(({ periods }) => periods.length > 0);
}

/** Pure: the twelve months of a calendar year, as the records in hand show them on `asOf`. */
export function sheetOf(facts: Facts, year: number): Omit<YearSheet, 'noEstimate'> {
  const { asOf } = facts;
  const parameters = watched(facts.parameters);
  const months = periodRange(toPeriod(year, 1), toPeriod(year, 12)).map((period) =>
    monthOf(period, year, facts, parameters),
  );
  const lackedIpc = parameters.lacking.get('ipc');
  return {
    year,
    asOf,
    months: months.map(({ period, state }) => ({ period, state })),
    headlines: SECTIONS.flatMap(({ columns }) => columns).flatMap((column) => {
      const { key, total, complete, values } = columnOf(column, months);
      const title = column.headline;
      if (!title || column.kind !== 'balance') return title ? { key, title, total, complete } : [];
      return values[11] ? { key, title, total: values[11], complete: true } : [];
    }),
    sections: SECTIONS.map(({ columns, ...section }) => ({
      ...section,
      columns: columns
        .filter(({ rare, of }) => !rare || months.some((month) => of(month)))
        .map((column) => columnOf(column, months)),
    })),
    missing: missingIn(months, asOf),
    provisional: lackedIpc
      ? `Factores provisionales: se calculan con el IPC hasta noviembre, y falta el de ${formatPeriod(lackedIpc)}. Se usó el más cercano que se conoce.`
      : null,
    deadlines: yearlyDeadlines(year),
  };
}
