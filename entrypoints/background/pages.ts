import { type Browser, browser } from 'wxt/browser';
import { NEWS_PORT, type WorkerNews } from '@/lib/extension/trusted-messages';
import { type Identity, isTrustedPage, PANEL_PAGE } from './senders';

export interface Pages {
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
