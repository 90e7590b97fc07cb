import { browser } from 'wxt/browser';
import type { Intent } from '@/lib/client/host';
import { openSidePanel } from '@/lib/extension/side-panel';
import type { PanelKind } from '@/lib/extension/trusted-messages';
import { stored } from '../runtime/stored';
import type { Pages } from './pages';
import { PANEL_PAGE } from './senders';

/** Long enough to sign in, and short enough not to surprise whoever opens the panel tomorrow. */
const INTENT_LIFE_MS = 30 * 60_000;

export function createPanel(pages: Pages) {
  let lastChange: Promise<unknown> = Promise.resolve();

  function inTurn<Result>(change: () => Promise<Result>): Promise<Result> {
    const result = lastChange.then(change);
    lastChange = result.catch(() => {});
    return result;
  }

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
