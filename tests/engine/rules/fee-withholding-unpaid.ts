import { addMonths } from '../../../lib/domain/period.ts';
import { APRIL, f29, JULY, JUNE, MAY, noF29, origin } from '../records.ts';
import type { RuleCases } from '../rule-cases.ts';
import { fees } from '../withholding-records.ts';

/** What each month from May withheld, and declared in code 151. */
const months = (...pairs: [number, number][]) =>
  pairs.flatMap(([withheld, declared], index) => [
    fees(addMonths(MAY, index), withheld),
    f29(addMonths(MAY, index), { 151: declared }),
  ]);

const QUIET = [fees(JUNE, 0), f29(JUNE), fees(JULY, 0), f29(JULY)];

export const cases: RuleCases = {
  clear: {
    'in codes 151 and 155': { parts: [fees(MAY, 18_000), f29(MAY, { 151: 15_000, 155: 3000 })] },
    'paid two months later': { parts: months([50_000, 0], [7000, 7000], [0, 50_000]) },
    'paid before its boleta': {
      parts: [fees(APRIL, 0), f29(APRIL, { 151: 50_000 }), months([50_000, 0], [0, 0], [0, 0])],
    },
    'always a month late, from before the first report': {
      parts: [fees(APRIL, 9000), months([50_000, 9000], [80_000, 50_000], [10_000, 80_000])],
    },
    'a month late, whatever an earlier month left open': {
      parts: [fees('2026-03', 70_000), f29('2026-03'), months([50_000, 0], [0, 50_000], [0, 0])],
    },
  },
  flagged: {
    'no return was filed': { parts: [fees(MAY, 50_000), noF29(MAY), QUIET], amount: 50_000 },
    'never declared': { parts: months([50_000, 0], [0, 0], [0, 0]), amount: 50_000, says: '$50.000 sin enterar' },
    'a month that is settled pays no other': {
      parts: months([50_000, 0], [60_000, 60_000], [20_000, 20_000]),
      amount: 50_000,
    },
    'partly paid later': { parts: months([50_000, 10_000], [0, 15_000], [0, 0]), amount: 25_000 },
    'boletas de terceros add': {
      parts: [months([50_000, 50_000]), fees(MAY, 8000, { book: 'fees-third-party' }), QUIET],
      amount: 8000,
    },
  },
  threshold: {
    tolerance: [
      { parts: [months([50_000, 49_900]), QUIET] },
      { parts: [months([50_000, 49_899]), QUIET], amount: 101 },
    ],
  },
  missingData: {
    'no report': { parts: [f29(MAY, { 151: 5000 })] },
    'only boletas de terceros': { parts: [fees(MAY, 0, { book: 'fees-third-party' }), f29(MAY)] },
    'a partial report': { parts: [fees(MAY, 50_000, { partial: 'falta una fila' }), f29(MAY), QUIET] },
    'a report from within its month': {
      parts: [fees(MAY, 0, { origin: origin('honorarios.xls', '2026-05-31') }), f29(MAY)],
    },
    'the second month after has no report': { parts: [months([50_000, 0], [0, 0]), f29(JULY)] },
  },
  notApplicable: { 'no return was filed, and nothing withheld': { parts: [fees(MAY, 0), noF29(MAY), QUIET] } },
};
