import { describe, expect, test } from 'vitest';
import {
  APRIL,
  doc,
  EXPLANATION,
  f29,
  findingsOf,
  HISTORY,
  JUNE,
  MARCH,
  MAY,
  month,
  origin,
  purchases,
  run,
  type Setup,
} from './records.ts';

const closed = { endOfActivities: '2020-01-01' };
const twice = doc(5000, { folio: 7 });

const FAULTS: Record<string, Setup> = {
  'debit-underdeclared': { parts: [month(MAY, 90_000, 0, { 502: 50_000 })] },
  'credit-overdeclared': { parts: [HISTORY, month(MAY, 90_000, 0, { 520: 50_000 })] },
  'carry-forward-overstated': { parts: [HISTORY, month(MAY, 90_000, 0, { 504: 50_000 })] },
  'f29-arithmetic': { parts: [month(MAY, 90_000, 0, { 89: 50_000, 77: 9000 })] },
  'f29-missing': { parts: [HISTORY, month(MAY, 90_000, 0, 'none')] },
  'ppm-shortfall': { parts: [month(MAY, 0, 0, { 563: 900_000, 115: 1 })] },
  'supplier-not-active': { parts: [month(MAY, 90_000, 50_000)], supplier: closed },
  'duplicate-document': {
    parts: [
      month(MARCH, 0, 0),
      ...[APRIL, MAY].map((period) => [purchases(period, twice), f29(period, { 502: 9000, 520: 5000 })]),
    ],
  },
};

function explaining(setup: Setup, ...rules: string[]) {
  const explained: string[] = [];
  for (const rule of rules) explained.push(findingsOf(run({ ...setup, explained }), rule)[0].id);
  return run({ ...setup, explained });
}

describe('an explained finding', () => {
  test.each(Object.keys(FAULTS))('of %s leaves the exposure and the score, and the unreviewed figure stays', (rule) => {
    const before = run(FAULTS[rule]);
    const after = explaining(FAULTS[rule], rule);
    const owed = ({ exposure }: typeof before) =>
      exposure.overall.determined.total + exposure.overall.contingent.total + exposure.overstatedCarryForward;
    expect(owed(before)).toBeGreaterThan(0);
    expect(owed(after)).toBe(0);
    expect(after.score).toBeLessThan(before.score as number);
    expect(before.unreviewed).toBeNull();
    expect(after.unreviewed).toEqual({ score: before.score, level: before.level, exposure: before.exposure });
    expect(findingsOf(after, rule)).toEqual([
      { ...findingsOf(before, rule)[0], explained: EXPLANATION, scoreContribution: 0 },
    ]);
    expect(after.areas.map(({ amount, contingentAmount }) => amount + contingentAmount)).toEqual(Array(8).fill(0));
  });

  test('takes only its own correction', () => {
    const setup = { parts: [HISTORY, month(MAY, 90_000, 5000, { 502: 50_000, 520: 8000 })], supplier: closed };
    const { determined, contingent } = explaining(setup, 'credit-overdeclared').exposure.overall;
    expect([determined.tax, contingent.tax]).toEqual([40_000, 5000]);
  });

  test('leaves a document to the other rule that hits it', () => {
    const may = [purchases(MAY, doc(5000, { date: '2025-01-01' })), f29(MAY, { 502: 9000, 520: 5000 })];
    const setup = { parts: [may], supplier: closed };
    expect(explaining(setup, 'stale-credit').exposure.overall.contingent.tax).toBe(5000);
    expect(explaining(setup, 'stale-credit', 'supplier-not-active').exposure.overall.contingent.tax).toBe(0);
  });

  test('may be a signal that another explanation changed', () => {
    const setup = { parts: [MAY, JUNE].map((period) => month(period, 200_000_000, 0, { 502: 0 })) };
    const result = explaining(setup, 'debit-underdeclared', 'summons-threshold');
    expect(findingsOf(result, 'summons-threshold')).toMatchObject([{ explained: EXPLANATION }]);
  });

  test('is open again once its facts change', () => {
    const explained = [run(FAULTS['debit-underdeclared']).findings[0].id];
    const result = run({ parts: [month(MAY, 95_000, 0, { 502: 50_000 })], explained });
    expect(result).toMatchObject({ unreviewed: null, exposure: { overall: { determined: { tax: 45_000 } } } });
  });
});

describe("a finding's id", () => {
  const idsOf = (setup: Setup) =>
    run(setup)
      .findings.map(({ id }) => id)
      .sort();

  test('stays as the date moves, even where its amount moves', () => {
    const parts = [f29(APRIL, {}, { filedOn: '2026-07-01' }), month(MAY, 9000, 0, 'none')];
    const [earlier, later] = [run({ parts, asOf: '2026-08-01' }), run({ parts })];
    expect([earlier, later].map((result) => findingsOf(result, 'f29-late')[0].amount)).toEqual([71_649, 72_802]);
    expect(idsOf({ parts, asOf: '2026-08-01' })).toEqual(idsOf({ parts }));
  });

  test('ignores file names, channels, lines and the order of rows', () => {
    const rows = [5, 6, 7].map((folio) => doc(5000, { folio, date: '2025-01-01' }));
    const fetched = { ...purchases(MAY, ...rows.toReversed()), origin: { ...origin('SII'), channel: 'sii' as const } };
    const ids = idsOf({ parts: [purchases(MAY, ...rows)], supplier: closed });
    expect(ids.length).toBeGreaterThan(2);
    expect(idsOf({ parts: [fetched], supplier: closed })).toEqual(ids);
  });

  test('changes with the documents, even for the same pesos', () => {
    const stale = (folio: number) => idsOf({ parts: [purchases(MAY, doc(5000, { folio, date: '2025-01-01' }))] });
    expect(stale(500)).not.toEqual(stale(501));
  });
});
