import { decodeText } from '../text/decode.ts';
import { LOGIN_ORIGIN, requestFor, SECOND_LOGIN, type SessionCookies, type SiiCall, type SiiRequest } from './calls.ts';
import { SiiFailure } from './failure.ts';

/** Text for pages and JSON; bytes for a PDF or a deferred file. */
export type SiiReply = { status: number; text: string } | { status: number; bytes: Uint8Array };

/** All that the readers need, so that they run alike on a live session and on a transcript of one. */
export interface Sii {
  /** `beforeSend` runs once it is the call's turn, just before it leaves. */
  ask(call: SiiCall, beforeSend?: () => Promise<void>): Promise<SiiReply>;
  wait(ms: number): Promise<void>;
}

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

/** What a runtime lends to the client. */
export interface SiiLink {
  /** Keeps the cookies, and follows no redirect. */
  fetch: Fetch;
  cookie(name: string): string | undefined;
  /** Runs one request when the pace allows. */
  inTurn<Result>(send: () => Promise<Result>, signal: AbortSignal | null): Promise<Result>;
  /** Runs when the SII says that we ask too often, before any other request has its turn. */
  onLimit?(): Promise<void>;
  paceMs: number;
  signal: AbortSignal;
  timeoutMs?: number;
}

const TIMEOUT_MS = 30_000;
const PUBLIC_TIMEOUT_MS = 10_000;
const MAX_REDIRECTS = 6;
const MAX_REPLY_BYTES = 128 * 1024 * 1024;
const MAX_TRIES = 3;
const REDIRECTS = [301, 302, 303, 307, 308];

export function sleep(ms: number, signal: AbortSignal | null): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener('abort', abort);
      resolve();
    }, ms);
    signal?.addEventListener('abort', abort, { once: true });
  });
}

export const holderOf = (cookie: SiiLink['cookie']): SessionCookies['holder'] =>
  /^\d+/.exec(cookie('RUT_NS') ?? cookie('NETSCAPE_LIVEWIRE.rut') ?? '')?.[0] ?? null;

function sessionCookies(cookie: SiiLink['cookie']): SessionCookies {
  const token = cookie('TOKEN');
  if (!token) throw new SiiFailure('signed-out', 'no TOKEN cookie');
  return { token, holder: holderOf(cookie) };
}

const isPublic = ({ name }: SiiCall) => name === 'captcha-setting' || name === 'situation';

/** Once the clave is sent its answer must be heard, and a session must be closed even while stopping. */
const mustFinish = ({ name }: SiiCall) => name === 'login' || name === 'logout';

const isSentOnce = (call: SiiCall) =>
  call.name === 'login' || isPublic(call) || (call.name === 'deferred' && call.start);

/** Where a redirect may be followed to. Where it points often is the answer. */
function redirectTarget(call: SiiCall, location: string, from: string): string {
  if (!URL.canParse(location, from)) throw new SiiFailure('unexpected', 'malformed redirect');
  const url = new URL(location, from);
  if (/^salaespera\.sii\.cl$|(^|\.)queue-it\.net$/.test(url.hostname)) throw new SiiFailure('waiting-room');
  if (!/^https?:$/.test(url.protocol) || !/(^|\.)sii\.cl$/.test(url.host))
    throw new SiiFailure('unexpected', 'redirect out of the SII');
  if (url.pathname.endsWith('/ayudas/900.html')) throw new SiiFailure('unavailable', 'redirect to 900.html');
  url.protocol = 'https:';
  const isLogin = url.origin === LOGIN_ORIGIN || url.href.startsWith(SECOND_LOGIN);
  if (isLogin && call.name !== 'login-form' && !mustFinish(call))
    throw new SiiFailure(isPublic(call) ? 'unexpected' : 'signed-out', 'redirect to the login');
  return url.href;
}

async function readBody({ body }: Response): Promise<Uint8Array> {
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_REPLY_BYTES) output.terminate();
      else output.enqueue(chunk);
    },
  });
  const bytes = await new Response(body?.pipeThrough(bounded)).arrayBuffer();
  if (size > MAX_REPLY_BYTES) throw new SiiFailure('too-large');
  return new Uint8Array(bytes);
}

/** Too many tries of a clave is a block on that clave, not the limit. */
const LIMIT = /Error\s*:?\s*429\b|superado\s+el\s+l\S{1,8}mite(?!\s+de\s+intentos)|consultas\s+recurrentes/i;
/** Pages that are what was asked for, whatever an annotation, a name or a script in them says. */
const ANSWER = /DatosCntrNow\s*=|xml_values\[|Total\s+Boletas|de este mensaje es|<input\b[^<>]*rutcntr/i;
const JSON_MESSAGE = /"(?:msgeRespuesta|errorMsg|message|glosa)"\s*:\s*"[^"]*|"errors"\s*:\s*\[[^\]]*/g;

/** The SII's word that we ask too often, which may come as a page with status 200. */
export function isLimitReply(reply: SiiReply): boolean {
  if (reply.status === 429) return true;
  if (!('text' in reply) || !LIMIT.test(reply.text)) return false;
  const isJson = /^\s*[{[]/.test(reply.text);
  return isJson ? LIMIT.test(reply.text.match(JSON_MESSAGE)?.join() ?? '') : !ANSWER.test(reply.text);
}

/** Content types are not reliable here, so the first bytes decide. */
function replyOf(call: SiiCall, status: number, body: Uint8Array): SiiReply {
  const start = String.fromCharCode(...body.subarray(0, 64)).trimStart();
  const isFile =
    (call.name === 'return-form' && start.startsWith('%PDF-')) ||
    (call.name === 'deferred-file' && /^[^<{]/.test(start));
  if (isFile && status === 200) return { status, bytes: body };
  // A month's documents run to megabytes, and only their accents tell the encoding.
  const accent = Math.max(0, body.findIndex((byte) => byte > 0x7f) - 1024);
  return { status, text: decodeText(body, body.subarray(accent, accent + 65_536)) };
}

export function connectSii(link: SiiLink): Sii {
  const signalOf = (call: SiiCall) => (mustFinish(call) ? null : link.signal);

  async function send(call: SiiCall, { url, ...init }: SiiRequest) {
    const stop = signalOf(call);
    const timeout = AbortSignal.timeout(link.timeoutMs ?? (isPublic(call) ? PUBLIC_TIMEOUT_MS : TIMEOUT_MS));
    try {
      const signal = stop ? AbortSignal.any([stop, timeout]) : timeout;
      const response = await link.fetch(url, { ...init, redirect: 'manual', signal });
      // A browser hides where a redirect points. From the records' host that is the login, or a page that says to wait.
      if (response.type === 'opaqueredirect') throw new SiiFailure('signed-out', 'redirect');
      return { response, reply: replyOf(call, response.status, await readBody(response)) };
    } catch (error) {
      stop?.throwIfAborted();
      if (error instanceof SiiFailure) throw error;
      throw new SiiFailure(timeout.aborted ? 'timeout' : 'unreachable');
    }
  }

  async function follow(call: SiiCall, beforeSend?: () => Promise<void>): Promise<SiiReply> {
    let request = requestFor(call, () => sessionCookies(link.cookie));
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      const { response, reply } = await link.inTurn(async () => {
        if (hop === 0) await beforeSend?.();
        const sent = await send(call, request);
        if (!isLimitReply(sent.reply)) return sent;
        await link.onLimit?.();
        throw new SiiFailure('throttled', `HTTP ${sent.reply.status}`);
      }, signalOf(call));
      const location = REDIRECTS.includes(response.status) && response.headers.get('location');
      if (!location) return reply;
      // Always as a GET: a 307 must not send the clave a second time.
      request = { method: 'GET', url: redirectTarget(call, location, request.url), headers: {} };
    }
    throw new SiiFailure('unexpected', 'too many redirects');
  }

  return {
    async ask(call, beforeSend) {
      for (let tries = 1; ; tries++) {
        const last = isSentOnce(call) || tries === MAX_TRIES;
        try {
          const reply = await follow(call, beforeSend);
          if (last || reply.status < 500) return reply;
        } catch (error) {
          const kind = error instanceof SiiFailure ? error.kind : null;
          if (last || !(kind === 'unreachable' || (kind === 'timeout' && tries === 1))) throw error;
        }
        await sleep(link.paceMs * 2 ** tries, signalOf(call));
      }
    },
    wait: (ms) => sleep(ms, link.signal),
  };
}
