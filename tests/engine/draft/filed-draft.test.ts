import { expect, test } from 'vitest';
import { addDays } from '../../../lib/domain/calendar-date.ts';
import { assess, buildParameters, draft } from '../../../server/tax/index.ts';
import { filesOf, inventTaxpayer, TRADES } from '../../../server/tax/invented/index.ts';
import { asFiles } from '../nasty/as-files.ts';
import { diceOf } from '../nasty/dice.ts';
import { readFiles } from '../nasty/read-files.ts';
import { nastyTaxpayer } from '../nasty/taxpayer.ts';
import { typedAs } from './drafted.ts';

const SEEDS = 60;
const parameters = buildParameters();

/** What an analyst would answer. A balance that no record shows is typed as 0. */
const answerFor = (code: string, dice) =>
  ({ 115: 0.25, 756: dice.pick(0, 1), 563: dice.integer(0, 9_000_000) })[code] ?? 0;

test('a complete draft, filed on time, raises no determined finding for its month', async () => {
  const seen = new Set<string>();
  for (let seed = 1; seed <= SEEDS; seed++) {
    const taxpayer = nastyTaxpayer(seed, true);
    const month = taxpayer.months.at(-1);
    const records = await readFiles(asFiles(taxpayer));
    const draftWith = (typed = {}) =>
      draft(records, month.period, taxpayer.asOf, parameters, { typed: typedAs(typed) }).draft;
    const untold = draftWith();
    if (untold.missing.some(({ input }) => input === 'sales' || input === 'purchases')) continue;
    const dice = diceOf(seed);
    const asked = untold.unknown.filter((code) => code !== '755');
    const { complete, codes, dueOn, remarks } = draftWith(
      Object.fromEntries(asked.map((code) => [code, untold.codes[code] ?? answerFor(code, dice)])),
    );
    expect(complete, `seed ${seed}`).toBe(true);

    month.returns = [{ filedOn: addDays(dueOn, -1), codes }];
    const filed = await readFiles(asFiles(taxpayer));
    const { assessment } = assess(filed, taxpayer.asOf, parameters);
    const own = ({ period, class: kind }) => period === month.period && kind === 'determined';
    expect(
      assessment.findings.filter(own).map(({ message }) => message),
      `seed ${seed}`,
    ).toEqual([]);
    expect(assessment.debts.filter(own), `seed ${seed}`).toEqual([]);
    expect(assessment.coverage.at(-1), `seed ${seed}`).toMatchObject({ period: month.period, reconciled: true });
    for (const key of [...remarks.map(({ kind }) => kind), ...Object.keys(codes).filter((code) => codes[code])])
      seen.add(key);
  }
  // A tame generator would prove nothing.
  expect([...seen]).toEqual(expect.arrayContaining(['left-out', 'doubtful', 'offered', '504', '39', '535', '528']));
});

test('for any mixture of trades, the draft comes to what an honest accountant filed', async () => {
  const period = '2026-10';
  for (let seed = 1; seed <= 30; seed++) {
    const { pick } = diceOf(seed);
    const trades = [1, 2, 3].map(() => pick(...Object.keys(TRADES)));
    const taxpayer = inventTaxpayer({ seed, lastPeriod: period, months: 4, documentsPerMonth: 8, trades });
    const records = await readFiles(filesOf(taxpayer).map(({ name, bytes }) => [name, bytes]));
    const draftWith = (typed) => draft(records, period, '2026-12-15', parameters, { typed: typedAs(typed) }).draft;
    const { codes } = taxpayer.months.at(-1).f29;
    const drafted = draftWith(Object.fromEntries(draftWith({}).unknown.map((code) => [code, codes[code] ?? 0])));
    expect(drafted, `seed ${seed}: ${trades}`).toMatchObject({
      complete: true,
      filed: { unpaid: 0, carriedInExcess: 0 },
    });
  }
});
