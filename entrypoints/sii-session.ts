import { type Browser, browser } from 'wxt/browser';
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { TAB_ORIGINS } from '@/lib/sii/calls';
import { localPace } from '@/lib/sii/limit';
import { actingFor, answerInTab, TAB_PORT, type TabQuestions } from '@/lib/sii/tab-session';
import type { SiiLink } from '@/lib/sii/transport';

type Question = TabQuestions[keyof TabQuestions]['question'];
type Answer = TabQuestions[keyof TabQuestions]['answer'];

declare global {
  var serenoSessionScript: typeof browser.runtime | undefined;
}

const cookie: SiiLink['cookie'] = (name) =>
  document.cookie
    .split('; ')
    .find((pair) => pair.startsWith(`${name}=`))
    ?.slice(name.length + 1);

/** A browser drops the `Referer` header, and takes it as an option instead. */
const fetchAsPage: SiiLink['fetch'] = (url, init) =>
  fetch(url, {
    ...init,
    referrer: (init.headers as Record<string, string>).Referer,
    credentials: 'include',
    cache: 'no-store',
  });

/** Injected by the side panel, into one tab for each host that it reads, when the analyst asks to sync. */
export default defineUnlistedScript(() => {
  // A copy left by an earlier version of the extension has lost its id, and no longer listens.
  if (!TAB_ORIGINS.includes(location.origin) || globalThis.serenoSessionScript?.id) return;
  globalThis.serenoSessionScript = browser.runtime;
  /** One for the tab, so that two syncs at once share the pace. */
  let inTurn: SiiLink['inTurn'] | undefined;

  async function answer(question: Question, signal: AbortSignal): Promise<Answer> {
    if (question.ask === 'session')
      return cookie('TOKEN') ? { signedIn: true, holder: actingFor(cookie) } : { signedIn: false, holder: null };
    const { call, paceMs } = question;
    inTurn ??= localPace(paceMs);
    return answerInTab({ fetch: fetchAsPage, cookie, inTurn, paceMs, signal }, call);
  }

  browser.runtime.onConnect.addListener((port: Browser.runtime.Port) => {
    if (port.name !== TAB_PORT) return;
    const closed = new AbortController();
    port.onDisconnect.addListener(() => closed.abort());
    port.onMessage.addListener((question: Question) => {
      answer(question, closed.signal)
        .then((reply) => port.postMessage(reply))
        .catch(() => port.disconnect());
    });
  });
});
