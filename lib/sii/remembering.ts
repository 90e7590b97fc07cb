import type { SiiCall } from './calls.ts';
import type { Sii, SiiReply } from './transport.ts';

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
