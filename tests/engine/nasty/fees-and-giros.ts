import { dayOfPeriod } from '../../../lib/domain/calendar-date.ts';
import { addMonths } from '../../../lib/domain/period.ts';
import type { Taxpayer } from '../oracle/model.ts';
import { diceOf } from './dice.ts';

/** Adds fees that are declared on time, late, in part or never, and giros paid and unpaid. */
export function withFeesAndGiros(taxpayer: Taxpayer, seed: number): Taxpayer {
  const dice = diceOf(seed * 7919);
  const withheld = taxpayer.months.map(() => dice.pick(0, dice.integer(1, 400_000), dice.integer(1, 400_000)));
  const delay = dice.pick(0, 0, 1, 2);
  const months = taxpayer.months.map((month, at) => {
    const usual = withheld[at - delay] ?? 0;
    const declared = dice.fault(0.3)
      ? dice.pick(0, Math.max(0, usual - dice.near(100)), usual + dice.near(100))
      : usual;
    const loan = dice.pick(0, Math.floor(declared / 6));
    return {
      ...month,
      fees: dice.fault(0.08) ? undefined : withheld[at],
      returns: month.returns?.map((each) => ({
        ...each,
        codes: { ...each.codes, 151: declared - loan, 155: loan, 91: each.codes[91] + declared },
      })),
    };
  });
  const giros = months
    .filter(() => dice.fault(0.25))
    .map(({ period }) => ({
      period,
      form: dice.pick(29, 29, 50),
      dueOn: dayOfPeriod(addMonths(period, dice.pick(2, 3, 3, 9)), 20),
      balance: dice.pick(0, dice.integer(1, 2_000_000)),
    }));
  return { ...taxpayer, months, giros };
}
