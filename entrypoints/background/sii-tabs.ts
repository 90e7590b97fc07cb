import { type Browser, browser } from 'wxt/browser';
import type { SeenRut, SiiPage } from '@/lib/client/host';
import { frameMessages } from '@/lib/extension/content-messages';
import { isF29Form, isReadableSiiPage, SII_PAGES } from '@/lib/extension/sii-pages';
import { inject, inTime, isAwake } from '../runtime/injection';
import { stored } from '../runtime/stored';
import { readSeenRuts, type SiiFrame } from './senders';

const { sendMessage } = frameMessages;

const siiTabs = async (where: Browser.tabs.QueryInfo = {}) =>
  (await browser.tabs.query({ ...where, url: SII_PAGES })).filter((tab) => isReadableSiiPage(tab.url));

const askTab = (tabId: number) => inTime(sendMessage('listRuts', undefined, { tabId, frameId: 0 }).then(readSeenRuts));

/** A tab that was open before an install or an update has no script of ours, and must not be reloaded to get one. */
async function joinTab(tab: Browser.tabs.Tab): Promise<void> {
  if (tab.id === undefined || tab.status !== 'complete' || !isAwake(tab)) return;
  await inject({ tabId: tab.id, allFrames: true }, '/content-scripts/sii.js');
}

/** After an update, a tab waits for its new script until it is looked at. */
export function joinOlderTabs(): void {
  browser.runtime.onInstalled.addListener(async ({ reason }) => {
    if (reason === 'install') await Promise.all((await siiTabs()).map(joinTab));
  });
  browser.tabs.onActivated.addListener(({ windowId }) => void pageInView(windowId).catch(() => {}));
}

/** The window's active tab. While that is one of our own pages, it is the SII's tab that was in use before. */
async function tabInView(windowId: number): Promise<Browser.tabs.Tab | undefined> {
  const tabs = await siiTabs({ windowId });
  const active = tabs.find((tab) => tab.active);
  if (active || tabs.length === 0) return active;
  const [shown] = await browser.tabs.query({ windowId, active: true });
  const ownTabs = await browser.runtime.getContexts({ contextTypes: ['TAB'] });
  if (!ownTabs.some(({ tabId }) => tabId === shown?.id)) return undefined;
  return tabs.toSorted((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))[0];
}

export async function pageInView(windowId: number): Promise<SiiPage | null> {
  const tab = await tabInView(windowId);
  if (tab?.id === undefined) return null;
  const ruts = isAwake(tab) ? await askTab(tab.id) : null;
  if (!ruts) await joinTab(tab);
  return { tabId: tab.id, ruts: ruts ?? [], isF29Form: isF29Form(tab.url) };
}

export const passToTopFrame = ({ tabId, frameId }: SiiFrame, ruts: SeenRut[]): Promise<boolean> =>
  sendMessage('innerFrameSaw', { frameId, ruts }, { tabId, frameId: 0 }).catch(() => false);

export const callFrames = (tabId: number, who: 'inner-frames' | 'all' = 'inner-frames'): Promise<void> =>
  sendMessage('reportAgain', who, tabId).catch(() => {});

export async function turnPageButton(on: boolean): Promise<void> {
  await stored.pageButtonOff.write(on ? null : true);
  for (const { id } of await siiTabs()) if (id !== undefined) void callFrames(id, 'all');
}
