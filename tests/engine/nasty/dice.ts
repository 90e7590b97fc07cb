import { seededRandom } from '../../../server/tax/invented/random.ts';

export type Dice = ReturnType<typeof diceOf>;

export function diceOf(seed: number) {
  const { fraction, integer } = seededRandom(seed);
  const pick = <T>(...items: T[]): T => items[integer(0, items.length - 1)];
  /** Some taxpayers have a fault or two, and others one in every line. */
  const faultiness = pick(0.3, 1, 1, 2);
  return {
    integer,
    pick,
    chance: (odds: number) => fraction() < odds,
    fault: (odds: number) => fraction() < odds * faultiness,
    /** On, beside or far from a tolerance. */
    near: (tolerance: number) => pick(tolerance - 1, tolerance, tolerance + 1, integer(1, 900_000), integer(1, 90_000)),
  };
}
