import { browser } from 'wxt/browser';
import type { ScriptPublicPath } from 'wxt/utils/inject-script';
import type { ExtensionHost, Host, HostSession, SessionState, Unsubscribe } from '@/lib/client/host';
import { stateExtensionVersion } from '@/lib/client/request';
import type { PageOffer, PageTable } from '@/lib/contracts/shell';
import type { Rut } from '@/lib/domain/rut';
import type { ScreenRows } from '@/lib/domain/screen-rows';
import { permissionFor, readServerAddress } from '@/lib/extension/server-address';
import { NEWS_PORT, trustedMessages, type WorkerNews } from '@/lib/extension/trusted-messages';
import { inject } from './injection';
import { serverUrl, stored } from './stored';

const RECONNECT_MS = 250;

/** Listens to the worker, and so wakes it again whenever the browser stops it. */
function followWorker(): (listener: (news: WorkerNews) => void) => Unsubscribe {
  const listeners = new Set<(news: WorkerNews) => void>();

  function connect() {
    const port = browser.runtime.connect({ name: NEWS_PORT });
    port.onMessage.addListener((news: WorkerNews) => {
      for (const listener of [...listeners]) listener(news);
    });
    port.onDisconnect.addListener(() => {
      // Reading it marks a failed connection as handled.
      void browser.runtime.lastError;
      setTimeout(connect, RECONNECT_MS);
    });
  }
  connect();

  return (listener) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  };
}

type OnNews = ReturnType<typeof followWorker>;

const { sendMessage } = trustedMessages;

const WORKER_STOPPED = /message (?:port|channel) closed|Receiving end does not exist|No response/;

/** The browser may stop the worker in the middle of a question. The next one starts it again. */
const twice = <Answer>(ask: () => Promise<Answer>): Promise<Answer> =>
  ask().catch((error: Error) => (WORKER_STOPPED.test(error.message) ? ask() : Promise.reject(error)));

export const ownWindowId = async (): Promise<number> =>
  (await browser.windows.getCurrent()).id ?? browser.windows.WINDOW_ID_CURRENT;

function sessionOverMessages(onNews: OnNews): HostSession {
  const listeners = new Set<(state: SessionState) => void>();
  let known: string | undefined;

  function announce(state: SessionState) {
    const text = JSON.stringify(state);
    if (text !== known) for (const listener of [...listeners]) listener(state);
    known = text;
  }

  onNews((news) => {
    // The first greeting comes before `restore` has tried the cookie, so it settles nothing.
    if (news.type === 'session' || (news.type === 'hello' && known !== undefined)) announce(news.session);
  });

  return {
    async restore() {
      const state = await twice(() => sendMessage('restoreSession'));
      announce(state);
      return state;
    },
    accessToken: (rejected) => twice(() => sendMessage('accessToken', { rejected })),
    login: (request) => sendMessage('login', request).then(announce),
    signup: (request) => sendMessage('signup', request).then(announce),
    logout: () => twice(() => sendMessage('logout')),
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

async function changeServer(address: string): Promise<void> {
  const origin = readServerAddress(address);
  const granted = await browser.permissions.request({ origins: [permissionFor(origin)] });
  if (!granted) throw new Error(`Sin tu permiso, Sereno no puede conectarse a ${origin}.`);
  await twice(() => sendMessage('changeServer', origin));
}

const watchPage =
  (onNews: OnNews): ExtensionHost['watchPage'] =>
  (listener) => {
    const windowId = ownWindowId();
    let asked = 0;
    async function look(changedWindow?: number) {
      const own = await windowId;
      if (changedWindow !== undefined && changedWindow !== own) return;
      const question = ++asked;
      const page = await twice(() => sendMessage('pageInView', own)).catch(() => null);
      if (question === asked && !watching.signal.aborted) listener(page);
    }
    const watching = new AbortController();
    const onActivated = (tab: { windowId: number }) => void look(tab.windowId);
    const onUpdated = (_: number, change: { status?: string }, tab: { windowId: number }) =>
      change.status && onActivated(tab);
    const onRemoved = (_: number, tab: { windowId: number }) => onActivated(tab);
    browser.tabs.onActivated.addListener(onActivated);
    browser.tabs.onUpdated.addListener(onUpdated);
    browser.tabs.onRemoved.addListener(onRemoved);
    const stopListening = onNews((news) => {
      if (news.type === 'page-changed') void look(news.windowId);
      if (news.type === 'hello') void look();
    });
    void look();
    return () => {
      watching.abort();
      stopListening();
      browser.tabs.onActivated.removeListener(onActivated);
      browser.tabs.onUpdated.removeListener(onUpdated);
      browser.tabs.onRemoved.removeListener(onRemoved);
    };
  };

/** What a script returned in each frame of the tab that is on display. */
async function fromFrames<Result>(tabId: number, script: ScriptPublicPath): Promise<Result[]> {
  const frames = await inject({ tabId, allFrames: true }, script);
  return (frames ?? []).flatMap(({ result }) => (result ? [result as Result] : []));
}

async function readOut<Result>(tabId: number, rut: Rut, script: ScriptPublicPath): Promise<Result[]> {
  const results = await fromFrames<Result>(tabId, script);
  const shown = await sendMessage('pageInView', await ownWindowId());
  if (shown?.tabId !== tabId || (shown.ruts.length > 0 && !shown.ruts.some((seen) => seen.rut === rut)))
    throw new Error('La pestaña ya no muestra a este contribuyente.');
  return results;
}

const page: ExtensionHost['page'] = {
  async glance(tabId) {
    const offers = await fromFrames<PageOffer>(tabId, '/page-glance.js');
    return { f29: offers.some(({ f29 }) => f29), table: offers.find(({ table }) => table)?.table ?? null };
  },
  readForm: async (tabId, rut) => (await readOut<ScreenRows>(tabId, rut, '/page-form.js')).flat(),
  async readTable(tabId, rut) {
    const [table] = await readOut<PageTable>(tabId, rut, '/page-table.js');
    if (!table) throw new Error('La tabla no muestra ninguna fila. Espera a que cargue e inténtalo de nuevo.');
    return table;
  },
};

function watchIntents(onNews: OnNews): ExtensionHost['watchIntents'] {
  type Listener = Parameters<ExtensionHost['watchIntents']>[0];
  let current: Listener | undefined;
  /** Taken from the worker just as its listener left. */
  let held: Parameters<Listener>[0] | null = null;

  function deliver(intent: typeof held) {
    held = current ? null : intent;
    if (intent) current?.(intent);
  }

  async function take() {
    if (!current) return;
    const [windowId, tab] = await Promise.all([ownWindowId(), browser.tabs.getCurrent()]);
    const taken = await twice(() => sendMessage('takeIntent', { windowId, kind: tab ? 'tab' : 'side' }));
    deliver(taken ?? held);
  }

  onNews((news) => {
    if (news.type === 'intent-waiting' || news.type === 'hello') void take();
  });

  return (listener) => {
    current = listener;
    void take();
    return () => {
      if (current === listener) current = undefined;
    };
  };
}

export type PageHost = Host & { extension: ExtensionHost };

/** The host of the side panel and of the popup: it asks the worker, which alone keeps the session and the socket. */
export function createPageHost(syncFromSession: ExtensionHost['syncFromSession']): PageHost {
  stateExtensionVersion(browser.runtime.getManifest().version);
  const onNews = followWorker();
  return {
    serverUrl,
    session: sessionOverMessages(onNews),
    onRealtime(listener) {
      let greeted = false;
      return onNews((news) => {
        if (news.type === 'realtime') listener(news.event);
        if (news.type !== 'hello') return;
        // A second greeting is from a new worker, and events may have been missed in between.
        if (news.online === false || (news.online && greeted)) listener({ type: 'connection', online: news.online });
        greeted = true;
      });
    },
    extension: {
      changeServer,
      watchPage: watchPage(onNews),
      page,
      watchIntents: watchIntents(onNews),
      pageButton: {
        isOn: async () => !(await stored.pageButtonOff.read()),
        turn: (on) => twice(() => sendMessage('turnPageButton', on)),
      },
      syncFromSession,
    },
  };
}
