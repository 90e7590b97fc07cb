import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { SiiFailure } from './failure.ts';
import type { Sii, SiiReply } from './transport.ts';

/** A reply as JSON can carry it: from the tab to the panel, and on to the server. */
export type PackedReply = { status: number; text: string } | { status: number; base64: string };

export type Exchange = { call: string } & PackedReply;

export const packReply = (reply: SiiReply): PackedReply =>
  'text' in reply ? reply : { status: reply.status, base64: toBase64(reply.bytes) };

export const unpackReply = ({ status, ...body }: PackedReply): SiiReply =>
  'text' in body ? { status, text: body.text } : { status, bytes: fromBase64(body.base64) };

/** Runs `read`, and gives its result with the replies that it took. */
export async function transcribe<Result>(sii: Sii, read: (sii: Sii) => Promise<Result>): Promise<[Result, Exchange[]]> {
  const exchanges: Exchange[] = [];
  const result = await read({
    async ask(call) {
      const reply = await sii.ask(call);
      exchanges.push({ call: call.name, ...packReply(reply) });
      return reply;
    },
    wait: sii.wait,
  });
  return [result, exchanges];
}

/** An SII that answers from a transcript, so that the server judges a browser's replies with the same readers. */
export function replay(exchanges: readonly Exchange[]): Sii {
  let next = 0;
  return {
    async ask(call) {
      const exchange = exchanges[next];
      // A call that got no reply left no trace. The next may have.
      if (exchange?.call !== call.name) throw new SiiFailure('unexpected', `no reply to ${call.name}`);
      next++;
      return unpackReply(exchange);
    },
    async wait() {},
  };
}
