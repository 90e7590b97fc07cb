import { type Browser, browser } from 'wxt/browser';
import type { Intent } from '@/lib/client/host';
import { RUT_DASHES, readRut } from '@/lib/domain/rut';
import { pathOfKey } from './notifications';
import type { Panel } from './panel';

const WITH_DASH = new RegExp(`\\d[\\d.]*\\s*[${RUT_DASHES}]\\s*[\\dk](?![\\da-z])`, 'gi');

/** The RUT in a selection, which seldom ends exactly at it. Failing that its text, for the form to say what is wrong. */
export function rutInSelection(selection: string): string {
  const candidates = [selection, ...(selection.match(WITH_DASH) ?? [])];
  for (const reading of candidates.map(readRut)) if (reading.ok) return reading.rut;
  return (candidates[1] ?? selection).trim().slice(0, 40);
}

const MENU_ENTRY = 'open-selected-rut';

async function createMenu() {
  await browser.contextMenus.removeAll();
  browser.contextMenus.create({ id: MENU_ENTRY, title: 'Abrir el RUT «%s» en Sereno', contexts: ['selection'] });
}

/** The ways into the panel from outside any page: the context menu, the shortcut and a notification. */
export function listenToLaunchPoints(panel: Panel): void {
  function open(tab: Browser.tabs.Tab | undefined, intent?: Intent) {
    if (tab && tab.windowId >= 0) return void panel.open(tab.windowId, intent);
    // A callback keeps the user's gesture, which a promise would lose.
    browser.windows.getLastFocused(async (last) => {
      const window = browser.runtime.lastError ? await browser.windows.create({}) : last;
      if (window?.id === undefined) return;
      await panel.open(window.id, intent);
      await browser.windows.update(window.id, { focused: true });
    });
  }

  browser.runtime.onInstalled.addListener(createMenu);
  browser.contextMenus.onClicked.addListener(({ menuItemId, selectionText = '' }, tab) => {
    if (menuItemId === MENU_ENTRY) open(tab, { type: 'open-rut', rut: rutInSelection(selectionText), name: null });
  });
  browser.commands.onCommand.addListener((command, tab) => {
    if (command === 'open-panel') open(tab);
  });
  browser.notifications.onClicked.addListener((key) => {
    open(undefined, { type: 'open-path', path: pathOfKey(key) });
    void browser.notifications.clear(key);
  });
}
