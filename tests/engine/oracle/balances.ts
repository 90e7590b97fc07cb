import type { Facts } from './facts.ts';
import { aboveCarried, indexInto, overCarried } from './tables.ts';

/** By month: how far the builders' balance (128) is above what the month before left, and what that set off. */
export function builderBalances(months: Facts[]): { overstated: number; setOff: number }[] {
  let unbacked = 0;
  return months.map(({ state, period, code }, at) => {
    const passedOn = unbacked;
    unbacked = 0;
    const isJanuary = period.endsWith('-01');
    if (state !== 'filed' || (!isJanuary && months[at - 1]?.state !== 'filed')) return { overstated: 0, setOff: 0 };
    const left = isJanuary ? 0 : months[at - 1].code(130);
    const most = (pesos: number) => (pesos > 0 ? Math.max(pesos, indexInto(period, pesos)) : 0);
    const overstated = code(128) && overCarried(code(128), most(left), period);
    const inherited = passedOn && aboveCarried(Math.min(code(128), most(left)) - most(left - passedOn), period);
    const excess = Math.min(code(128), overstated + inherited);
    const unused = Math.max(0, code(126, 128) - (code(89, 62, 151, 155, 39, 554, 555, 602) - code(736)));
    unbacked = Math.min(excess, unused);
    return { overstated, setOff: excess - unbacked };
  });
}
