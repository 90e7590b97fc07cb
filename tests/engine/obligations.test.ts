import { describe, expect, test } from 'vitest';
import { periodRange } from '../../lib/domain/period.ts';
import { conclusionOf } from '../../lib/views/conclusion.ts';
import { obligationLines, withTodaysFiling } from '../../lib/views/obligation-lines.ts';
import { describeReturns, returnsAlone } from '../../lib/views/returns-wording.ts';
import { doc, f29, month, noF29, purchases, run, sales, summary } from './records.ts';

/** Honest months up to October, the last one due, but for the codes given. */
const months = (codes = {}, last = '2026-10') =>
  periodRange('2026-05', last).flatMap((period) => [
    ...month(period, 190_000, 0, codes[period]),
    summary(period, [{ net: 1_000_000, vat: 190_000 }]),
  ]);

const profile = { startOfActivities: '2026-05-01', paysNoPpm: true };

const linesOf = (parts, notices = null) =>
  Object.fromEntries(obligationLines(run({ parts, profile }), notices).map((line) => [line.obligation, line]));

const statesOf = (parts) => Object.values(linesOf(parts)).map(({ state }) => state);

describe('the obligations', () => {
  test('registers and returns clear three, and the rest say what would check them', () => {
    expect(statesOf(months())).toEqual([
      'clear',
      'clear',
      'clear',
      'not-checked',
      'not-checked',
      'not-checked',
      'not-checked',
    ]);
    const lines = linesOf(months());
    expect(lines.iva.through).toBe('2026-10');
    expect(lines.withholdings.toCheck).toMatch(/honorarios/);
    expect(lines.payments.toCheck).toMatch(/giros/);
  });

  test('a cause keeps its pesos when the carried credit brings them to the month of another', () => {
    const twice = doc(300_000, { folio: 7 });
    const result = run([
      ...[sales('2026-04', doc(300_000)), purchases('2026-04', twice), f29('2026-04', { 502: 300_000, 520: 300_000 })],
      ...[sales('2026-05'), purchases('2026-05', twice), f29('2026-05', { 520: 300_000 })],
      ...month('2026-06', 1_500_000, 0, { 502: 1_400_000, 504: 300_000 }),
    ]);
    const summary = result.obligations.find(({ obligation }) => obligation === 'iva').summary;
    const pesosOf = (cause: string) => Number(summary.match(`${cause}[^$]*\\$([\\d.]+)`)[1].replaceAll('.', ''));
    expect(pesosOf('Factura') / pesosOf('Débito')).toBeCloseTo(3, 1);
    expect(pesosOf('Factura') + pesosOf('Débito')).toBe(result.exposure.overall.determined.total);
  });

  test('records that stop before the last return due clear nothing', () => {
    const { returns, iva } = linesOf(months({}, '2026-08'));
    expect([returns.state, iva.state, iva.through]).toEqual(['not-checked', 'not-checked', '2026-08']);
    expect(returns.toCheck).toBe('Falta: F29 (2 meses, de sep 2026 a oct 2026).');
  });

  test.each([
    ['due', true, 'clear'],
    ['due-without-payment', false, 'not-checked'],
    ['unknown', false, 'not-checked'],
    ['overdue', false, 'flagged'],
  ])('a later return that is %s tells on a line that was clear', (state, upToDate, shown) => {
    const filing = { state, upToDate, period: '2026-11', dueOn: '2026-12-28', overdue: 0 };
    expect(withTodaysFiling(linesOf(months()).returns, filing, '2026-12-25').state).toBe(shown);
  });

  test('a credit that nothing backs leaves its own tax unchecked', () => {
    expect(statesOf(months({ '2026-07': { 535: 50_000 } })).slice(0, 3)).toEqual(['clear', 'not-checked', 'clear']);
    expect(statesOf(months({ '2026-07': { 62: 50_000, 723: 50_000 } })).slice(0, 3)).toEqual([
      'clear',
      'clear',
      'not-checked',
    ]);
  });

  test('a finding flags its own line, and a missing return also the tax that it owes', () => {
    const ppm = { 563: 1_000_000, 115: 1, 62: 0 };
    expect(statesOf(months({ '2026-07': ppm })).slice(0, 3)).toEqual(['clear', 'clear', 'flagged']);
    expect(statesOf(months({ '2026-07': 'none' })).slice(0, 2)).toEqual(['flagged', 'flagged']);
  });

  test.each([
    ['clear', { at: '2026-12-01T15:00:00Z', by: null, complete: true }, []],
    ['not-checked', { at: '2026-11-01T15:00:00Z', by: null, complete: true }, []],
    ['not-checked', { at: '2026-12-01T15:00:00Z', by: null, complete: false }, []],
    ['flagged', null, [{ kind: 'citacion', date: '2026-12-01', dueOn: '2027-01-04', pending: true }]],
  ])('notices are %s (%#)', (state, checked, notices) => {
    expect(linesOf(months(), { today: '2026-12-15', checked, notices }).notices.state).toBe(state);
  });
});

describe('the conclusion', () => {
  const honest = run({ parts: months(), profile });

  test('says that the records back the returns only when nothing went unchecked', () => {
    expect(conclusionOf(honest).detail).toMatch(/No se revisó: .*honorarios/);
    expect(conclusionOf(honest).detail).not.toContain('respaldan');
    const directors = run({ parts: months({ '2026-07': { 153: 80_000 } }), profile });
    expect(conclusionOf(directors).detail).toContain(
      '$80.000 de retenciones declaradas sin respaldo a la vista (código 153)',
    );
    expect(conclusionOf({ ...honest, findings: [], blindSpots: [] }).detail).toContain('respaldan lo declarado');
  });

  test('denies no difference that a signal shows', () => {
    const overpaid = run({ parts: months({ '2026-07': { 502: 250_000 } }), profile });
    for (const assessment of [overpaid, { ...overpaid, blindSpots: [] }])
      expect(conclusionOf(assessment).detail).toMatch(/^Hay \d señal/);
  });
});

describe('returns alone', () => {
  const carpeta = (codesOf = (_period: string) => ({})) =>
    periodRange('2025-03', '2026-10').map((period) =>
      f29(period, { 502: period < '2026' ? 190_000 : 209_000, ...codesOf(period) }),
    );

  test('twenty punctual returns say so, with the level unknown', () => {
    const assessment = run(carpeta((period) => (period === '2026-10' ? { 89: 0, 91: 0, 755: 209_000 } : {})));
    expect([assessment.level, assessment.score]).toEqual(['unknown', null]);
    expect(conclusionOf(assessment).headline).toBe('20 F29 presentados: 20 a tiempo.');
    expect(conclusionOf(assessment).detail).toContain('No se comparó ningún registro');
    expect(assessment.returns.trend).toEqual({
      months: 8,
      against: 'year-before',
      latest: 8_800_000,
      earlier: 8_000_000,
    });
    const facts = Object.fromEntries(describeReturns(returnsAlone(assessment)));
    expect(facts.Ventas).toMatch(/^\$13\.000\.000 en 12 meses.*suben 10%/);
    expect(facts['IVA postergado']).toContain('$209.000 en 1 mes');
    expect(assessment.obligations.slice(0, 2).map(({ state }) => state)).toEqual(['clear', 'not-checked']);
  });

  test('a late or missing return is counted, and gives a level', () => {
    const late = f29('2026-02', { 502: 190_000 }, { filedOn: '2026-04-02', isCorrection: false });
    const assessment = run([
      f29('2026-01', { 520: 50_000 }),
      late,
      noF29('2026-03'),
      f29('2026-05', {}, { filedOn: null }),
    ]);
    expect(assessment.returns.months.map(({ filing }) => filing)).toEqual([
      'on-time',
      'late',
      'missing',
      'unknown',
      'undated',
    ]);
    expect(assessment.returns.months.map(({ carriedOut }) => carriedOut)).toEqual([50_000, 0, null, null, 0]);
    expect(assessment.level).not.toBe('unknown');
  });

  test('with a register beside a return, they are not alone', () => {
    expect(returnsAlone(run(month('2026-05', 190_000, 0)))).toBeNull();
  });
});
