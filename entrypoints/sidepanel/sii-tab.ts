import { type Browser, browser } from 'wxt/browser';
import { SiiFailure } from '@/lib/sii/failure';
import { TAB_PORT, type TabQuestions } from '@/lib/sii/tab-session';
import { unpackReply } from '@/lib/sii/transcript';
import { type Sii, sleep } from '@/lib/sii/transport';
import { inject, inTime, isAwake } from '../runtime/injection';

const LOAD_POLL_MS = 200;
const LOAD_TIMEOUT_MS = 30_000;
/** Longer than a call takes with all its retries. */
const CALL_DEADLINE_MS = 150_000;

/** The tab could not be used. `reason` says why: it is elsewhere, it never loaded, or it has gone since. */
export class TabLost extends Error {
  readonly reason: 'elsewhere' | 'waiting-room' | 'not-loaded' | 'gone';

  constructor(reason: TabLost['reason']) {
    super(reason);
    this.reason = reason;
  }
}

export interface SiiTab {
  sii: Sii;
  session(): Promise<TabQuestions['session']['answer']>;
  /** Brings it to the front and leaves it open, for the analyst to sign in. */
  show(): Promise<void>;
  /** Closes the tab only if it was opened for this sync. */
  release(): Promise<void>;
}

/** Where the tab ended up; undefined if it was closed, or left the SII. */
async function loadedUrl(tabId: number, signal: AbortSignal): Promise<string | undefined> {
  for (let waited = 0; ; waited += LOAD_POLL_MS) {
    const tab = await browser.tabs.get(tabId).catch(() => null);
    if (!tab || tab.status === 'complete' || !isAwake(tab) || waited >= LOAD_TIMEOUT_MS) return tab?.url;
    await sleep(LOAD_POLL_MS, signal);
  }
}

async function connect(tabId: number): Promise<Browser.runtime.Port | null> {
  const injected = await inject({ tabId }, '/sii-session.js');
  return injected && browser.tabs.connect(tabId, { name: TAB_PORT, frameId: 0 });
}

/** Null if the port closed first. */
function exchange<Answer>(port: Browser.runtime.Port, question: object, signal: AbortSignal): Promise<Answer | null> {
  return new Promise((resolve) => {
    function settle(answer: Answer | null) {
      port.onMessage.removeListener(settle);
      port.onDisconnect.removeListener(closed);
      signal.removeEventListener('abort', closed);
      resolve(answer);
    }
    function closed() {
      // Read, so that the browser does not log it as unhandled.
      void browser.runtime.lastError;
      settle(null);
    }
    port.onMessage.addListener(settle);
    port.onDisconnect.addListener(closed);
    signal.addEventListener('abort', closed);
    try {
      port.postMessage(question);
    } catch {
      closed();
    }
  });
}

/** The analyst's tab on the host of `page`, or a new one in the background. */
export async function openSiiTab(page: string, paceMs: number, signal: AbortSignal): Promise<SiiTab> {
  const { origin } = new URL(page);
  const open = await browser.tabs.query({ url: `${origin}/*` });
  const [theirs] = open
    .filter((tab) => !tab.incognito && isAwake(tab))
    .sort((a, b) => Number(b.active) - Number(a.active));
  const openOwn = async () => (await browser.tabs.create({ url: page, active: false })).id ?? browser.tabs.TAB_ID_NONE;
  let tabId = theirs?.id ?? (await openOwn());
  let isOurs = !theirs;
  let port: Browser.runtime.Port | null = null;
  let hasAnswered = false;

  async function show() {
    isOurs = false;
    await browser.tabs.update(tabId, { active: true }).catch(() => null);
  }

  /** The analyst may move on to another page of the same host, which ends the script: it is injected again. */
  async function ask<Name extends keyof TabQuestions>(question: TabQuestions[Name]['question']) {
    for (let tries = 0; tries < 4; tries++) {
      signal.throwIfAborted();
      if (!port) {
        const url = await loadedUrl(tabId, signal);
        if (!url?.startsWith(`${origin}/`)) {
          if (hasAnswered) break;
          throw new TabLost(url?.startsWith('https://salaespera.') ? 'waiting-room' : 'elsewhere');
        }
        port = await connect(tabId);
        signal.throwIfAborted();
        // Neither a frozen tab nor the browser's error page takes a script. The analyst's may hold a form: it is left alone.
        if (!port && isOurs) await browser.tabs.reload(tabId).catch(() => null);
        else if (!port) [tabId, isOurs] = [await openOwn(), true];
      }
      const deadline = question.ask === 'call' ? CALL_DEADLINE_MS : undefined;
      const answer = port && (await inTime(exchange<TabQuestions[Name]['answer']>(port, question, signal), deadline));
      signal.throwIfAborted();
      hasAnswered ||= Boolean(answer);
      if (answer) return answer;
      port?.disconnect();
      port = null;
      await sleep(Math.max(paceMs, LOAD_POLL_MS), signal);
    }
    throw new TabLost(hasAnswered ? 'gone' : 'not-loaded');
  }

  return {
    sii: {
      async ask(call) {
        const answer = await ask<'call'>({ ask: 'call', call, paceMs });
        if ('failure' in answer) throw new SiiFailure(answer.failure, answer.hint);
        return unpackReply(answer.reply);
      },
      wait: (ms) => sleep(ms, signal),
    },
    session: () => ask<'session'>({ ask: 'session' }),
    show,
    async release() {
      port?.disconnect();
      const tab = await browser.tabs.get(tabId).catch(() => null);
      if (isOurs && tab && !tab.active) await browser.tabs.remove(tabId).catch(() => null);
    },
  };
}
