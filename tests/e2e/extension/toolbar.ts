import type { ExtensionBrowser } from '../support/extension-browser.ts';

/** Looks at the badge, the notifications and the storage from a tab, which does not wake the worker. */
export async function watchToolbar(extension: ExtensionBrowser) {
  const tab = await extension.openTab(extension.url('manifest.json'));
  return {
    badge: () => tab.evaluate(() => chrome.action.getBadgeText({})),
    notifications: () => tab.evaluate(async () => Object.keys(await chrome.notifications.getAll())),
    dismiss: (key: string) => tab.evaluate((id) => chrome.notifications.clear(id), key),
    token: () => tab.evaluate(async () => (await chrome.storage.session.get('accessToken')).accessToken),
    disk: () => tab.evaluate(async () => JSON.stringify([await chrome.storage.local.get(), { ...localStorage }])),
  };
}

/** Records what the running worker shows, which the browser does not tell. */
export async function recordNotifications(extension: ExtensionBrowser) {
  const worker = await extension.worker();
  await worker.evaluate(() => {
    const { create } = chrome.notifications;
    globalThis.shown = [];
    chrome.notifications.create = (key, options) => {
      globalThis.shown.push({ key, text: `${options.title}\n${options.message}` });
      return create(key, options);
    };
  });
  return () => worker.evaluate(() => globalThis.shown as { key: string; text: string }[]);
}
