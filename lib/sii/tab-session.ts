import { rutBody } from '../domain/rut.ts';
import { HOLDER_CALLS, type SiiCall, TAB_CALLS } from './calls.ts';
import { type FailureKind, orFailure, SiiFailure } from './failure.ts';
import { type PackedReply, packReply } from './transcript.ts';
import { connectSii, holderOf, type SiiLink } from './transport.ts';

/** The port between the side panel and the script in a tab of the SII. It carries one question at a time. */
export const TAB_PORT = 'sereno-sii-session';

export interface TabQuestions {
  /** `holder` is whom the session acts for, as a RUT without its check digit, where the cookies say. */
  session: { question: { ask: 'session' }; answer: { signedIn: boolean; holder: string | null } };
  call: { question: { ask: 'call'; call: SiiCall; paceMs: number }; answer: TabAnswer };
}

export type TabAnswer = { reply: PackedReply } | { failure: FailureKind; hint: string };

/** Shorter values, such as the RUT, are not secrets and are also data. */
const SHORTEST_SECRET = 6;
const SECRET_COOKIES = ['TOKEN', 'CSESSIONID', 'NETSCAPE_LIVEWIRE.clave', 'NETSCAPE_LIVEWIRE.mac'];

/** The SII echoes the `TOKEN` cookie as `conversationId`. */
function withoutCookies(text: string, cookie: SiiLink['cookie']): string {
  return SECRET_COOKIES.map((name) => cookie(name) ?? '')
    .filter((value) => value.length >= SHORTEST_SECRET)
    .reduce(
      (clean, value) => clean.replaceAll(value, ''),
      text.replace(/("conversationId"\s*:\s*)"(?:[^"\\]|\\.)*"/g, '$1null'),
    );
}

/** Under "Ingresar a representar" this is the taxpayer represented, by one source's word. Otherwise, who signed in. */
export const actingFor = (cookie: SiiLink['cookie']): string | null =>
  /^[1-9]\d*/.exec(cookie('NETSCAPE_LIVEWIRE.rutm') ?? '')?.[0] ?? holderOf(cookie);

/** Makes one call in the analyst's own session, and gives a reply that is fit to leave the tab. */
export async function answerInTab(link: SiiLink, call: SiiCall): Promise<TabAnswer> {
  if (!TAB_CALLS.includes(call.name)) return { failure: 'unexpected', hint: 'not an allowed call' };
  // The analyst may have signed in as another client since the sync began. And while they represent one, nothing in
  // these replies says which of the two they are about.
  const isOwn = (body: string | null) => 'rut' in call && Number(body) === rutBody(call.rut);
  if (HOLDER_CALLS.includes(call.name) && ![holderOf(link.cookie), actingFor(link.cookie)].every(isOwn))
    return { failure: link.cookie('TOKEN') ? 'not-authorised' : 'signed-out', hint: 'not the holder' };
  const reply = await orFailure(connectSii(link).ask(call));
  if (reply instanceof SiiFailure) return { failure: reply.kind, hint: reply.hint };
  return { reply: packReply('text' in reply ? { ...reply, text: withoutCookies(reply.text, link.cookie) } : reply) };
}
