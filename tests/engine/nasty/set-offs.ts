import { type Return, sum, type Taxpayer } from '../oracle/model.ts';
import { carryTolerance, indexInto } from '../oracle/tables.ts';
import { diceOf } from './dice.ts';

const total = (codes: Return['codes'], ...names: number[]) => sum(names, (name) => codes[name] ?? 0);

/** Makes some taxpayers builders, whose balance grows or outlives the year, and has others deduct too much training. */
export function withSetOffs(taxpayer: Taxpayer, seed: number): Taxpayer {
  const dice = diceOf(seed * 104_729);
  const isBuilder = dice.chance(0.3);
  let left = 0;
  const months = taxpayer.months.map((month) => {
    const { period, returns } = month;
    const broughtIn =
      dice.pick(left, indexInto(period, left)) + (dice.fault(0.2) ? dice.near(Math.floor(carryTolerance(period))) : 0);
    const earned = dice.pick(0, dice.integer(1, 2_000_000));
    const beyondPpm = dice.fault(0.08) ? dice.near(100) : null;
    const setOff = ({ 603: ila, 507: ilaLeft, ...codes }: Return['codes']): Return['codes'] => {
      if (!isBuilder)
        return { ...codes, 603: ila, 507: ilaLeft, ...(beyondPpm !== null && { 723: codes[62] + beyondPpm }) };
      const due = total(codes, 89, 62, 151, 155, 39, 554, 555, 602) - total(codes, 736);
      const available = earned + broughtIn;
      left = Math.max(0, available - due);
      return { ...codes, 126: earned, 128: broughtIn, 571: available, 130: left, 91: Math.max(0, due - available) };
    };
    return { ...month, returns: returns?.map((each) => ({ ...each, codes: setOff(each.codes) })) };
  });
  return { ...taxpayer, months };
}
