import { describe, expect, test } from 'vitest';
import { rutFromBody } from '../../lib/domain/rut.ts';
import { expositionAreas } from '../../server/tax/index.ts';
import {
  APRIL,
  assessed,
  doc,
  f29,
  findingsOf,
  JUNE,
  MARCH,
  MAY,
  month,
  note,
  OTHER,
  purchases,
  run,
  SUPPLIER,
  sales,
  summary,
  supplierFacts,
} from './records.ts';

describe('ten thousand flagged documents', () => {
  const bodies = Array.from({ length: 10_000 }, (_, index) => 78_000_000 + index);
  const rows = bodies.map((body, index) => doc(1 + ((index * 7919) % 10_000), { rut: rutFromBody(body) }));
  const suppliers = new Map(bodies.map((body) => [body, supplierFacts({ endOfActivities: '2020-01-01' })]));
  const { assessment, evidenceOf } = assessed({ parts: [purchases(MAY, ...rows)], suppliers });
  const findings = findingsOf(assessment, 'supplier-not-active');

  test('make six findings that add up', () => {
    expect(findings.map(({ evidenceCount }) => evidenceCount)).toEqual([9995, 1, 1, 1, 1, 1]);
    expect(findings.reduce((total, { amount }) => total + amount, 0)).toBe(50_005_000);
  });

  test('carry 20 pieces of evidence, and give the rest on demand, largest first', () => {
    const [{ id, evidence }] = findings;
    const all = evidenceOf(id);
    expect(all.map((piece) => piece.amount)).toEqual(Array.from({ length: 9995 }, (_, index) => 9995 - index));
    expect(evidence).toEqual(all.slice(0, 20));
    expect(evidenceOf(id, 9990, 20)).toEqual(all.slice(9990));
    expect(evidenceOf('another')).toEqual([]);
  });
});

test("a total's evidence is its codes and then its book, each with file and line", () => {
  const { assessment, evidenceOf } = assessed({ parts: [sales(MAY, doc(9000), note(500)), f29(MAY, { 502: 10 })] });
  const { id } = findingsOf(assessment, 'debit-underdeclared')[0];
  expect(evidenceOf(id)).toMatchObject([
    { kind: 'f29-code', code: '502', value: 10, file: 'f29.csv', line: expect.any(Number) },
    { kind: 'document', file: 'sales-2026-05.csv', line: 2, amount: 9000 },
    { kind: 'document', line: 3, amount: -500 },
  ]);
  expect(evidenceOf(id, 2, 5)).toMatchObject([{ line: 3 }]);
});

describe('areas', () => {
  const result = run([month(APRIL, 9000, 0), summary(APRIL, [{}]), month(MAY, 9000, 0, { 502: 4000 }), sales(JUNE)]);
  const debitIn = (periods?: string[]) => expositionAreas(result, periods)[0];

  test('give the outcome, pesos and findings of the periods asked for', () => {
    expect(debitIn([APRIL])).toMatchObject({ area: 'debito-fiscal', outcome: 'clear', amount: 0, findings: [] });
    expect(debitIn([MAY])).toMatchObject({ outcome: 'flagged', amount: 5000, findings: [{ period: MAY }] });
    expect(debitIn()).toEqual(debitIn([MAY]));
  });

  test('are never clear for a period that lacks data or is out of range', () => {
    expect([debitIn([APRIL, JUNE]).outcome, debitIn(['2020-01']).outcome]).toEqual(['missing-data', 'missing-data']);
  });

  test('include a signal over many months in those that it concerns', () => {
    const gaps = run([sales(APRIL, doc(1, { folio: 1 })), sales(MAY, doc(1, { folio: 9 }))]);
    const patternsIn = (period: string) => expositionAreas(gaps, [period]).at(-1)?.findings;
    expect([patternsIn(APRIL), patternsIn(MAY)]).toMatchObject([[], [{ rule: 'folio-gaps' }]]);
  });
});

describe('what is missing', () => {
  test('names the files and months, and the rules that they would let run', () => {
    const { missing } = run([month(MAY, 9000, 0, { 520: 4000 })]);
    const wanted = { periods: [MARCH, APRIL], rules: ['credit-overdeclared'] };
    expect(missing.slice(0, 2)).toMatchObject([
      { input: 'f29', ...wanted },
      { input: 'purchases', ...wanted },
    ]);
  });

  test('is not a return that is not due, which does not hide how the other months ended', () => {
    const result = run({ parts: [month(APRIL, 9000, 0), sales(MAY), purchases(MAY)], asOf: '2026-06-05' });
    expect(result.missing.map(({ input }) => input)).not.toContain('f29');
    const check = result.checks.find(({ rule }) => rule === 'debit-underdeclared');
    expect(check).toMatchObject({ outcome: 'clear', clear: [APRIL], missingData: [MAY] });
  });
});

test('main suppliers leave out placeholders', () => {
  const bought = purchases(MAY, doc(1900), note(190), doc(19_000, { rut: OTHER }), doc(17_290, { rut: '55555555-5' }));
  expect(run([bought]).mainSuppliers).toMatchObject([
    { rut: OTHER, documents: 1, net: 100_000, vat: 19_000, share: 0.5 },
    { rut: SUPPLIER, documents: 2, net: 9000, vat: 1710, share: 0.045 },
  ]);
});
