import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { assessment as assessmentContract } from '../../lib/contracts/assessment.ts';
import type { Book } from '../../lib/domain/books.ts';
import { addMonths } from '../../lib/domain/period.ts';
import { type Scored, scoreOf } from '../../server/tax/engine/score.ts';
import { ruleCatalogue } from '../../server/tax/index.ts';
import {
  type Fault,
  inventTaxpayer,
  salesSummary,
  type TaxpayerRecipe,
  TRADES,
} from '../../server/tax/invented/index.ts';
import { debtsOf, f29, MAY, month, noF29, register, run, summary } from './records.ts';

const seeded = (numRuns: number) => ({ seed: 20_261_215, numRuns });

const pesos = fc.integer({ min: 0, max: 2_000_000_000 });
const finding = (classes = ['determined', 'contingent', 'signal'] as Scored['class'][]): fc.Arbitrary<Scored> =>
  fc
    .record({
      index: fc.nat(29),
      class: fc.constantFrom(...classes),
      amount: fc.oneof(fc.nat(50_000), pesos),
      prescribed: fc.boolean(),
    })
    .map(({ index, ...rest }) => ({
      ...rest,
      rule: ruleCatalogue().risks[index].id,
      gravity: index / 100,
      explained: null,
    }));
const findings = fc.array(finding(), { maxLength: 8 });
const score = (all: Scored[], monthlySales: number) => scoreOf(all, monthlySales, true).score as number;

describe('the score', () => {
  test('runs from 0 to 100, and its contributions add up to it', () => {
    const property = fc.property(findings, pesos, (all, size) => {
      const { score: total, contributions } = scoreOf(all, size, true);
      expect(total).toBeGreaterThanOrEqual(0);
      expect(total).toBeLessThanOrEqual(100);
      expect(contributions.reduce((sum, points) => sum + points, 0)).toBeCloseTo(total as number, 0);
    });
    fc.assert(property, seeded(500));
  });

  test('is never lowered by a further finding or a larger amount', () => {
    const property = fc.property(findings, finding(), pesos, pesos, (all, added, more, size) => {
      expect(score([...all, added], size)).toBeGreaterThanOrEqual(score(all, size));
      const larger = { ...added, amount: added.amount + more };
      expect(score([...all, larger], size)).toBeGreaterThanOrEqual(score([...all, added], size));
    });
    fc.assert(property, seeded(1000));
  });

  test('weighs the same pesos more for a smaller taxpayer, and more if determined', () => {
    const property = fc.property(findings, finding(['contingent']), pesos, pesos, (all, doubt, size, growth) => {
      expect(score(all, size)).toBeGreaterThanOrEqual(score(all, size + growth));
      expect(score([...all, { ...doubt, class: 'determined' }], size)).toBeGreaterThanOrEqual(
        score([...all, doubt], size),
      );
    });
    fc.assert(property, seeded(1000));
    const scoreWith = (debit: number, codes: Record<number, number>) =>
      run([month(MAY, debit, 0, codes)]).score as number;
    expect(scoreWith(2_000_000, { 502: 1_000_000 })).toBeGreaterThan(scoreWith(90_000_000, { 502: 89_000_000 }));
    expect(scoreWith(2_000_000, { 502: 1_000_000 })).toBeGreaterThan(scoreWith(2_000_000, { 520: 1_000_000 }));
  });

  test('is never low with nothing reconciled', () => {
    const property = fc.property(findings, pesos, (all, size) => scoreOf(all, size, false).level !== 'low');
    fc.assert(property, seeded(500));
  });

  test('never reaches high on signals alone, and is unknown for them with nothing reconciled', () => {
    const signals = fc.array(finding(['signal']), { maxLength: 200, size: 'max' });
    const property = fc.property(signals, pesos, (all, size) => {
      expect(['low', 'medium']).toContain(scoreOf(all, size, true).level);
      expect(scoreOf(all, size, false)).toMatchObject({ score: null, level: 'unknown' });
    });
    fc.assert(property, seeded(100));
  });
});

const partsOf = (recipe: TaxpayerRecipe) =>
  inventTaxpayer({ ...recipe, rut: '76900101-8' }).months.flatMap((invented) => {
    const { period, books, f29: filing } = invented;
    return [
      ...Object.entries(books).map(([book, documents]) => register(book as Book, period, documents)),
      summary(period, salesSummary(invented)),
      ...(filing.state === 'filed'
        ? [f29(period, filing.codes, { folio: filing.folio, filedOn: filing.filedOn })]
        : []),
      ...(filing.state === 'missing' ? [noF29(period)] : []),
    ];
  });

const recipe = fc.record({
  seed: fc.nat(),
  lastPeriod: fc.nat(40).map((back) => addMonths('2026-10', -back)),
  months: fc.integer({ min: 1, max: 26 }),
  documentsPerMonth: fc.integer({ min: 8, max: 60 }),
  receipts: fc.boolean(),
  trades: fc.uniqueArray(fc.constantFrom(...Object.keys(TRADES)), { maxLength: 4 }),
});

const FAULTS: Fault[] = [
  'sales-left-out',
  'credit-overclaimed',
  'return-missing',
  'return-not-given',
  'filed-late',
  'carry-forward-overstated',
  'debit-put-off',
  'balance-overstated',
  'arithmetic',
  'ppm-shortfall',
  'ppm-rate-lowered',
  'training-beyond-ppm',
  'exempt-sales-left-out',
  'ila-undeclared',
  'advance-undeclared',
  'retention-undeclared',
  'imports-unbacked',
  'repeated-invoice',
  'stale-credit',
  'wrong-rate',
  'late-credit-note',
  'concentration',
  'folio-gaps',
  'pending-invoice',
];

const faulty = fc.tuple(recipe, fc.array(fc.tuple(fc.constantFrom(...FAULTS), fc.nat(8)))).map(([honest, faults]) =>
  partsOf({
    ...honest,
    faults: Object.fromEntries(faults.map(([fault, back]) => [fault, [addMonths(honest.lastPeriod, -back)]])),
  }),
);

describe('a generated taxpayer', () => {
  test('if honest, gets no determined or contingent finding, and is low', () => {
    const property = fc.property(recipe, (honest) => {
      const result = run(partsOf(honest));
      expect(debtsOf(result)).toEqual([]);
      expect(result).toMatchObject({
        level: 'low',
        exposure: { overall: { determined: { total: 0 }, contingent: { total: 0 } }, overstatedCarryForward: 0 },
      });
    });
    fc.assert(property, seeded(40));
  });

  test('if honest, gets no determined finding when any of its files are lacking', () => {
    const property = fc.property(recipe, fc.infiniteStream(fc.nat(5)), (honest, draws) => {
      const { findings: found, exposure } = run(partsOf(honest).filter(() => draws.next().value > 0));
      expect(found.filter((each) => each.class === 'determined')).toEqual([]);
      expect(exposure.overall.determined.total).toBe(0);
    });
    fc.assert(property, seeded(30));
  });

  test('gets the same assessment in any order of files', () => {
    const orders = faulty.chain((parts) =>
      fc.tuple(fc.constant(parts), fc.shuffledSubarray(parts, { minLength: parts.length })),
    );
    const property = fc.property(orders, ([parts, shuffled]) => {
      expect(run(shuffled)).toEqual(run(parts));
    });
    fc.assert(property, seeded(20));
  });

  test('gets an assessment that fits its contract, with distinct ids, and no exposure once all is explained', () => {
    const property = fc.property(faulty, (parts) => {
      const result = assessmentContract.parse(run(parts));
      const explained = result.findings.map(({ id }) => id);
      expect(new Set(explained).size).toBe(explained.length);
      for (const { figures } of result.replay.contingent)
        if (figures) expect(figures.debit - figures.credit - figures.carriedIn).toBe(figures.net);
      const { exposure } = run({ parts, explained });
      expect(exposure).toMatchObject({ overall: { determined: { total: 0 }, contingent: { total: 0 } } });
    });
    fc.assert(property, seeded(40));
  });
});
