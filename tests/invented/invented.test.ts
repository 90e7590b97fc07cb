import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readFile } from '../../server/tax/intake/index.ts';
import { filesOf, inventFiles, inventTaxpayer, registerFiles } from '../../server/tax/invented/index.ts';
import { documentAt } from '../../server/tax/records/rcv/document-rows.ts';
import { assessInvented } from '../support/assess-invented.ts';

const AS_OF = '2026-12-15';
const BASE = { seed: 7, lastPeriod: '2026-10' };

describe('the generator', () => {
  it('gives one taxpayer for one seed, whether whole or month by month', () => {
    expect([...inventFiles(BASE)]).toEqual(filesOf(inventTaxpayer(BASE)));
    expect(inventTaxpayer({ ...BASE, seed: 8 }).months).not.toEqual(inventTaxpayer(BASE).months);
  });

  it.each([0, 1, 2, 23, 24, 25, 301])('writes exactly %i documents a month', (documentsPerMonth) => {
    for (const { books } of inventTaxpayer({ ...BASE, documentsPerMonth }).months)
      expect(books.sales.length + books.purchases.length).toBe(documentsPerMonth);
  });

  it('carries credit into the next month through the UTM', () => {
    const { months } = inventTaxpayer({ ...BASE, months: 8 });
    const index = months.findIndex(({ f29 }) => f29.codes[77] > 0);
    const ratio = months[index + 1].f29.codes[504] / months[index].f29.codes[77];
    expect(ratio).not.toBe(1);
    expect(ratio).toBeCloseTo(1, 1);
  });

  it('dates no return after today', () => {
    const { months } = inventTaxpayer({ ...BASE, today: '2026-11-02' });
    expect(months.at(-1).f29.filedOn).toBe('2026-11-02');
  });
});

describe('its files', () => {
  it('read back as the same documents, in every state of purchases', async () => {
    const faults = { 'credit-overclaimed': 'always', 'pending-invoice': 'always' };
    const [month] = inventTaxpayer({ ...BASE, months: 1, faults }).months;
    month.books['purchases-excluded'].push(month.books.purchases.pop());
    const files = registerFiles('76900101-8', month);
    expect(files.map(({ name }) => name)).toEqual([
      'RCV_VENTA_76900101-8_202610.csv',
      'RCV_COMPRA_REGISTRO_76900101-8_202610.csv',
      'RCV_COMPRA_PENDIENTE_76900101-8_202610.csv',
      'RCV_COMPRA_RECLAMADO_76900101-8_202610.csv',
      'RCV_COMPRA_NO_INCLUIR_76900101-8_202610.csv',
      'RCV_RESUMEN_VENTA_76900101_202610.csv',
      'RCV_RESUMEN_COMPRA_REGISTRO_76900101_202610.csv',
    ]);
    const widths = files.map(({ bytes }) =>
      new TextDecoder()
        .decode(bytes)
        .split('\n', 2)
        .map((line) => line.split(';').length),
    );
    expect(widths).toEqual([
      [43, 44],
      [27, 28],
      [23, 24],
      [24, 25],
      [24, 25],
      [6, 6],
      [8, 8],
    ]);
    for (const { name, bytes } of files.slice(0, 5)) {
      const { content } = await readFile(name, bytes);
      const read = Array.from({ length: content.documents.count }, (_, row) => documentAt(content.documents, row));
      const written = month.books[content.book];
      expect(read).toMatchObject(
        content.book === 'sales' ? written : written.map(({ referenceType, referenceFolio, ...row }) => row),
      );
    }
  });
});

describe('an honest taxpayer', () => {
  it('gets no finding at all, at any size', async () => {
    const recipes = fc.record({
      seed: fc.integer(),
      lastPeriod: fc.constantFrom('2024-02', '2025-12', '2026-10'),
      months: fc.integer({ min: 2, max: 26 }),
      documentsPerMonth: fc.integer({ min: 10, max: 200 }),
      receipts: fc.boolean(),
    });
    await fc.assert(
      fc.asyncProperty(recipes, async (recipe) => {
        const { assessment } = await assessInvented(recipe, AS_OF);
        expect(assessment.findings).toEqual([]);
        expect(assessment.level).toBe('low');
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it("follows Benford's law where there is enough to test it", async () => {
    const { assessment } = await assessInvented({ ...BASE, months: 4, documentsPerMonth: 6000 }, AS_OF);
    expect(assessment.checks.find(({ rule }) => rule === 'benford').outcome).toBe('clear');
    expect(assessment.findings).toEqual([]);
  });
});

describe('a fault', () => {
  it.each([
    ['sales-left-out', 'debit-underdeclared'],
    ['credit-overclaimed', 'credit-overdeclared'],
    ['return-missing', 'f29-missing', ['haulier']],
    ['filed-late', 'f29-late'],
    ['carry-forward-overstated', 'carry-forward-overstated'],
    ['arithmetic', 'f29-arithmetic'],
    ['debit-put-off', 'timing-difference'],
    ['balance-overstated', 'carry-forward-overstated'],
    ['ppm-shortfall', 'ppm-shortfall'],
    ['ppm-rate-lowered', 'ppm-shortfall'],
    ['training-beyond-ppm', 'f29-arithmetic'],
    ['exempt-sales-left-out', 'ppm-shortfall', ['clinic']],
    ['repeated-invoice', 'duplicate-document'],
    ['stale-credit', 'stale-credit'],
    ['wrong-rate', 'vat-rate-mismatch'],
    ['late-credit-note', 'late-credit-note'],
    ['folio-gaps', 'folio-gaps'],
  ])('%s raises %s, and nothing else', async (fault, rule, trades = []) => {
    const { assessment } = await assessInvented({ ...BASE, trades, faults: { [fault]: ['2026-08'] } }, AS_OF);
    expect(assessment.findings.map((finding) => finding.rule)).toEqual([rule]);
    expect(['2026-08', null]).toContain(assessment.findings[0].period);
  });

  it.each([
    ['concentration', 'always', ['supplier-concentration'], 'low'],
    ['pending-invoice', ['2026-10'], ['pending-invoice-expiring'], 'low'],
    ['return-not-given', 'always', [], 'unknown'],
  ])('%s raises no debt', async (fault, months, rules, level) => {
    const { assessment } = await assessInvented({ ...BASE, faults: { [fault]: months } }, '2026-11-03');
    expect(assessment.findings.map((finding) => finding.rule)).toEqual(rules);
    expect(assessment.level).toBe(level);
  });
});
