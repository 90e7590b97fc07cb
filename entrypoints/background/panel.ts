import pLimit from 'p-limit';
import { type Browser, browser } from 'wxt/browser';
import type { Intent } from '@/lib/client/host';
import { openSidePanel } from '@/lib/extension/side-panel';
import { NEWS_PORT, type PanelKind, type WorkerNews } from '@/lib/extension/trusted-messages';
import { stored } from '../runtime/stored';
import { type Identity, isTrustedPage, PANEL_PAGE } from './senders';

interface Pages {
  tell(news: WorkerNews): void;
  /** The panel's page, wherever it is open as a tab. */
  panelTabs(): Browser.tabs.Tab[];
  hasSidePanel(): boolean;
}

/** The side panels and popups that are open now. */
export function trackPages(own: Identity, greeting: () => Promise<WorkerNews>): Pages {
  const ports = new Set<Browser.runtime.Port>();

  function post(port: Browser.runtime.Port, news: WorkerNews) {
    try {
      port.postMessage(news);
    } catch {
      ports.delete(port);
    }
  }

  browser.runtime.onConnect.addListener((port) => {
    if (port.name !== NEWS_PORT) return;
    if (!isTrustedPage(port.sender ?? {}, own)) return port.disconnect();
    ports.add(port);
    port.onDisconnect.addListener(() => ports.delete(port));
    void greeting().then((news) => post(port, news));
  });

  const panels = () => [...ports].filter(({ sender }) => sender?.url?.startsWith(own.baseUrl + PANEL_PAGE));

  return {
    tell(news) {
      for (const port of ports) post(port, news);
    },
    panelTabs: () => panels().flatMap(({ sender }) => sender?.tab ?? []),
    hasSidePanel: () => panels().some(({ sender }) => !sender?.tab),
  };
}

/** Long enough to sign in, and short enough not to surprise whoever opens the panel tomorrow. */
const INTENT_LIFE_MS = 30 * 60_000;

export function createPanel(pages: Pages) {
  const inTurn = pLimit(1);

  /** Where the browser refuses the side panel, as Firefox does for a click in a page, the same app opens in a tab. */
  async function showInTab(windowId: number) {
    const open = pages.panelTabs().find((tab) => tab.windowId === windowId);
    if (open?.id) await browser.tabs.update(open.id, { active: true });
    else await browser.tabs.create({ windowId, url: `/${PANEL_PAGE}` });
  }

  async function leaveIntent(windowId: number, intent: Intent, isAside = true): Promise<void> {
    const takers: PanelKind[] = isAside ? ['side'] : [];
    if (!isAside || pages.panelTabs().length > 0) takers.push('tab');
    await inTurn(() => stored.intent.write({ intent, windowId, takers, at: Date.now() }));
    pages.tell({ type: 'intent-waiting' });
  }

  return {
    leaveIntent,

    /** It opens first and stores after, as an `await` would lose the user's gesture. */
    async open(windowId: number, intent?: Intent): Promise<void> {
      const isAside = (await openSidePanel(windowId)) || pages.hasSidePanel();
      if (intent) await leaveIntent(windowId, intent, isAside);
      if (!isAside) await showInTab(windowId);
    },

    takeIntent: ({ windowId, kind }: { windowId: number; kind: PanelKind }) =>
      inTurn(async () => {
        const waiting = await stored.intent.read();
        if (waiting?.windowId !== windowId || !waiting.takers.includes(kind)) return null;
        const takers = waiting.takers.filter((taker) => taker !== kind);
        await stored.intent.write(takers.length > 0 ? { ...waiting, takers } : null);
        return Date.now() - waiting.at < INTENT_LIFE_MS ? waiting.intent : null;
      }),
  };
}

export type Panel = ReturnType<typeof createPanel>;
