import pLimit from 'p-limit';
import { RCV_CALLS, type SiiCall } from './calls.ts';
import { type Sii, type SiiLink, type SiiReply, sleep } from './transport.ts';

/**
 * Another client was cut off past 200 calls to the RCV in a few minutes. So each call costs time, and we may run only
 * so far ahead of the clock: at the default pace, 50 calls and then 20 a minute.
 */
const COST_IN_PACES = 2.5;
const CALLS_AHEAD = 50;

/** Adds a call's cost to the time already spent, and gives how far ahead of now that leaves it. */
export type Spend = (costMs: number) => Promise<number>;

export function withinBudget(sii: Sii, paceMs: number, spend: Spend): Sii {
  const costMs = Math.ceil(paceMs * COST_IN_PACES);
  return {
    async ask(call, beforeSend) {
      const overMs = costMs > 0 && RCV_CALLS.includes(call.name) ? (await spend(costMs)) - CALLS_AHEAD * costMs : 0;
      if (overMs > 0) await sii.wait(overMs);
      return sii.ask(call, beforeSend);
    },
    wait: sii.wait,
  };
}

/** The budget of a runtime that is alone. */
export function localBudget(): Spend {
  let spentUntil = 0;
  return async (costMs) => {
    spentUntil = Math.max(spentUntil, performance.now()) + costMs;
    return spentUntil - performance.now();
  };
}

/** The pace of a runtime that is alone: requests in series, each `paceMs` after the last one ended. */
export function localPace(paceMs: number): SiiLink['inTurn'] {
  const inTurn = pLimit(1);
  let freeAt = 0;
  return (send, signal) =>
    inTurn(async () => {
      while (performance.now() < freeAt) await sleep(freeAt - performance.now(), signal);
      return send().finally(() => {
        freeAt = performance.now() + paceMs;
      });
    });
}

/** One reply serves many months. */
const ONCE_A_SYNC: readonly SiiCall['name'][] = ['fee-year', 'third-party-form'];

/** Lets each month's reader ask for all that it needs, so that its transcript stands alone, at no further request. */
export function remembering(sii: Sii): Sii {
  const replies = new Map<string, SiiReply>();
  return {
    async ask(call, beforeSend) {
      const key = JSON.stringify(call);
      const reply = replies.get(key) ?? (await sii.ask(call, beforeSend));
      if (ONCE_A_SYNC.includes(call.name) && reply.status === 200) replies.set(key, reply);
      return reply;
    },
    wait: sii.wait,
  };
}
