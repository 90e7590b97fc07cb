import { describe, expect, test } from 'vitest';
import { f29, JULY, JUNE, MAY, month, run } from './records.ts';
import { fees, giros, payroll } from './withholding-records.ts';

const topics = (result: ReturnType<typeof run>, topic: string) =>
  result.blindSpots?.filter((spot) => spot.topic === topic).map(({ text }) => text);

describe('withholdings', () => {
  const declared = [f29(MAY, { 48: 40_000, 151: 15_000, 155: 3000 })];

  test('leave what is unchecked as their records back them', () => {
    const codes = (...parts) => run([declared, parts]).unchecked?.map(({ code, amount }) => `${code} ${amount}`);
    expect(codes()).toEqual(['48 40000', '151 15000', '155 3000']);
    expect(codes(fees(MAY, 18_000))).toEqual(['48 40000']);
    expect(codes(fees(MAY, 10_000), payroll(MAY, 40_000))).toEqual(['151 5000', '155 3000']);
  });

  test('are a blind spot until every filed month has its records', () => {
    const spots = (...parts) => topics(run([declared, parts]), 'withholdings');
    expect(spots()).toEqual([
      '$58.000 de retenciones declaradas sin respaldo a la vista (códigos 48, 151 y 155)',
      'las retenciones de honorarios y de sueldos',
    ]);
    expect(spots(fees(MAY, 18_000))).toEqual([
      '$40.000 de retenciones declaradas sin respaldo a la vista (código 48)',
      'las retenciones de sueldos',
    ]);
    expect(spots(fees(MAY, 18_000), payroll(MAY, 40_000))).toEqual([]);
    expect(spots(fees(MAY, 18_000), payroll(MAY, 40_000), payroll(JUNE, 0), f29(JUNE))).toEqual([
      'las retenciones de honorarios de junio de 2026',
    ]);
    expect(spots(fees(MAY, 25_000), payroll(MAY, 40_000))).toEqual([
      '$7.000 retenidos en honorarios y aún sin declarar, que pueden entrar en un F29 posterior',
    ]);
  });

  test('declared a month late are backed by the report of the month before', () => {
    const late = [
      fees(MAY, 9000),
      f29(MAY),
      fees(JUNE, 4000),
      f29(JUNE, { 151: 9000 }),
      fees(JULY, 0),
      f29(JULY, { 151: 4000 }),
    ];
    expect(run([late]).unchecked).toEqual([]);
  });
});

describe('postponed IVA', () => {
  const postponed = month(MAY, 190_000, 0, { 89: 0, 91: 0, 755: 190_000 });
  const outcome = (table, markedPaid: string[] = []) => {
    const { payments, findings, exposure } = run({ parts: [postponed, table], markedPaid });
    const rules = findings.map(({ rule }) => rule).filter((rule) => /giro|postponed/.test(rule));
    return [payments?.[0]?.state, rules, exposure.overall?.determined.tax];
  };

  test('is paid by a mark, or by its giro with no balance', () => {
    expect(outcome([])).toEqual(['unconfirmed', ['postponed-vat-unconfirmed'], 0]);
    expect(outcome([], [MAY])).toEqual(['paid', [], 0]);
    expect(outcome(giros([{}]))).toEqual(['paid', [], 0]);
    expect(outcome(giros([{ balance: 190_000 }], '2026-08-01'), [MAY])).toEqual(['paid', [], 0]);
  });

  test("is not paid by another of that month's giros, nor by an annulled one", () => {
    for (const other of [{ dueOn: '2026-06-22' }, { form: 50 }, { state: 'Anulado' }])
      expect(outcome(giros([other]))[0]).toBe('unconfirmed');
  });

  test('counts once, as a giro, where the SII shows it overdue, whoever marked it', () => {
    for (const marks of [[], [MAY]])
      expect(outcome(giros([{ balance: 190_000 }]), marks)).toEqual(['unconfirmed', ['giro-unpaid'], 190_000]);
  });
});

describe('a giro', () => {
  const debtsWith = (parts, ...list) => run([parts, giros(list)]).debts?.filter(({ tax }) => tax === 'giro');

  test('runs indexation and interest from its own due date, with no fine', () => {
    const [debt] = debtsWith([], { balance: 1_000_000 }) ?? [];
    expect(debt).toMatchObject({ period: MAY, dueOn: '2026-08-20', charges: { tax: 1_000_000, fines: 0 } });
    expect(debt?.charges.interest).toBeGreaterThan(0);
  });

  test('counts whole, and says that it stands for the debts of its F29', () => {
    const short = month(MAY, 190_000, 0, { 502: 90_000 });
    expect(debtsWith(short, { balance: 100_000 })).toMatchObject([{ charges: { tax: 100_000 } }]);
    const warns = (form: number) =>
      run([short, giros([{ period: MAY, dueOn: '2026-08-20', balance: 100_000, form }])]).findings.some(({ message }) =>
        message.includes('cuenta solo el mayor'),
      );
    expect([warns(29), warns(50)]).toEqual([true, false]);
  });

  test('prescribes by its own due date, in a month that is out of range too', () => {
    const { findings, exposure } = run([giros([{ period: '2022-05', dueOn: '2022-08-22', balance: 5000 }])]);
    expect([findings[0]?.prescribed, exposure.overall?.determined.total]).toEqual([true, 0]);
  });
});
