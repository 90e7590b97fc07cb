import { RCV_CALLS } from './calls.ts';
import type { Sii, SiiReply } from './transport.ts';

/** Too many tries of a clave is a block on that clave, not the limit. */
const LIMIT = /Error\s*:?\s*429\b|superado\s+el\s+l\S{1,8}mite(?!\s+de\s+intentos)|consultas\s+recurrentes/i;
/** Pages that are what was asked for, whatever an annotation, a name or a script in them says. */
const ANSWER = /DatosCntrNow\s*=|xml_values\[|Total\s+Boletas|de este mensaje es|<input\b[^<>]*rutcntr/i;
const JSON_MESSAGE = /"(?:msgeRespuesta|errorMsg|message|glosa)"\s*:\s*"[^"]*|"errors"\s*:\s*\[[^\]]*/g;

/** The SII's notice that we ask too often, which may come as a page with status 200. */
export function isLimitNotice(reply: SiiReply): boolean {
  if (reply.status === 429) return true;
  if (!('text' in reply) || !LIMIT.test(reply.text)) return false;
  const isJson = /^\s*[{[]/.test(reply.text);
  return isJson ? LIMIT.test(reply.text.match(JSON_MESSAGE)?.join() ?? '') : !ANSWER.test(reply.text);
}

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
