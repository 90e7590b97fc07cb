import type { ReturnMonth, ReturnsSummary } from '../../../lib/contracts/returns-summary.ts';
import { addMonths } from '../../../lib/domain/period.ts';
import { type Line, valueIn } from '../engine/form.ts';
import type { Facts } from '../facts/facts.ts';
import { type FiledReturn, originalFilingDate } from '../facts/filings.ts';
import type { Month } from '../facts/month.ts';
import { f29, sums } from '../forms/f29/lines.ts';
import { type Parameters, vatRateOf } from '../parameters/parameters.ts';
import { scale, sum, tenThousandths } from '../rounding.ts';
import { punctualityOf } from '../taxes/filing/rules/f29-late.ts';

/** The lines that state sales as their net, and not as their IVA. */
const NET_SALES = [
  f29.exports,
  f29.exemptSales,
  f29.otherExemptSales,
  f29.marginRetainedSales,
  f29.fullyRetainedSales,
  f29.partlyRetainedSales,
];

const FEWEST_TREND_MONTHS = 3;

function salesFromDebit(filed: FiledReturn, parameters: Parameters): number {
  const debit = valueIn(filed, sums.debit) - valueIn(filed, f29.partlyRetainedDebit);
  const taxed = scale(debit, 1_000_000, tenThousandths(vatRateOf(filed.period, parameters)));
  return taxed + sum(NET_SALES, (line) => valueIn(filed, line));
}

/** A year before where it can, since that leaves the seasons out. Over months in a row, each with its pair. */
function trendOf(months: readonly ReturnMonth[]): ReturnsSummary['trend'] {
  const sales = new Map(months.flatMap(({ period, sales }) => (sales === null ? [] : [[period, sales] as const])));
  const last = [...sales.keys()].at(-1);
  if (!last) return null;
  const totalOf = (length: number, monthsBack: number) => {
    const run = Array.from({ length }, (_, index) => sales.get(addMonths(last, -monthsBack - index)));
    return run.includes(undefined) ? null : sum(run, (pesos) => pesos ?? 0);
  };
  for (const against of ['year-before', 'just-before'] as const)
    for (let length = 12; length >= FEWEST_TREND_MONTHS; length--) {
      const [latest, earlier] = [totalOf(length, 0), totalOf(length, against === 'year-before' ? 12 : length)];
      if (latest !== null && earlier !== null) return { months: length, against, latest, earlier };
    }
  return null;
}

/** What the F29s say by themselves. Null with none in hand. */
export function returnsSummary({ months, parts, parameters }: Facts): ReturnsSummary | null {
  const annotations = parts.find((part) => part.kind === 'annotations');
  if (!months.some(({ f29 }) => f29 === 'filed')) return null;
  const everyHasBase = months.every(
    ({ declared }) => !declared || valueIn(declared, f29.ppmBase) > 0 || salesFromDebit(declared, parameters) <= 0,
  );
  const monthOf = (month: Month): ReturnMonth => {
    const { period, declared } = month;
    const amount = (line: Line) => declared && valueIn(declared, line);
    return {
      period,
      filing: punctualityOf(month).filing,
      filedOn: originalFilingDate(month.returns),
      sales: everyHasBase ? amount(f29.ppmBase) : declared && salesFromDebit(declared, parameters),
      vatDue: amount(f29.vatDue),
      postponed: amount(f29.postponed),
      carriedIn: amount(f29.carriedIn),
      carriedOut: amount(f29.carriedOut),
    };
  };
  const owed = months.filter(({ exemptFromFiling, notYetDue }) => !exemptFromFiling && !notYetDue).map(monthOf);
  return {
    months: owed,
    salesFrom: everyHasBase ? 'ppm-base' : 'debit',
    trend: trendOf(owed),
    annotations:
      annotations?.annotations.map(({ date, title, text }) => ({
        date,
        text: [title, text].filter(Boolean).join(': '),
      })) ?? null,
  };
}
