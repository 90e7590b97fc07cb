import { SiiFailure } from './failure.ts';
import type { Sii, SiiReply } from './transport.ts';

/** A reply as JSON can carry it: from the tab to the panel, and on to the server. */
export type PackedReply = { status: number; text: string } | { status: number; base64: string };

export type Exchange = { call: string } & PackedReply;

const CHUNK = 0x4000;

export function packReply(reply: SiiReply): PackedReply {
  if ('text' in reply) return reply;
  let binary = '';
  for (let at = 0; at < reply.bytes.length; at += CHUNK)
    binary += String.fromCharCode(...reply.bytes.subarray(at, at + CHUNK));
  return { status: reply.status, base64: btoa(binary) };
}

export function unpackReply(reply: PackedReply): SiiReply {
  if ('text' in reply) return { status: reply.status, text: reply.text };
  const binary = atob(reply.base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return { status: reply.status, bytes };
}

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
      // A call that got no reply left no trace, nor did one that an older extension never made. The next may have.
      if (exchange?.call !== call.name) throw new SiiFailure('unexpected', `no reply to ${call.name}`);
      next++;
      return unpackReply(exchange);
    },
    async wait() {},
  };
}
