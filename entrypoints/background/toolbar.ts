import { browser } from 'wxt/browser';
import { formatCount } from '@/lib/domain/pesos';
import type { Tray } from './notifications';

const BRAND = '#483d8b';

export async function showRunning(count: number | 'offline'): Promise<void> {
  const running = count === 'offline' ? 0 : count;
  const note =
    count === 'offline'
      ? 'sin conexión con el servidor'
      : running > 0 && `${formatCount(running, 'evaluación', 'evaluaciones')} en curso`;
  await Promise.all([
    browser.action.setBadgeText({ text: running > 999 ? '999+' : String(running || '') }),
    browser.action.setBadgeBackgroundColor({ color: BRAND }),
    browser.action.setTitle({ title: note ? `Sereno: ${note}` : 'Sereno' }),
  ]);
}

export const tray: Tray = {
  showing: async () => Object.keys(await browser.notifications.getAll()),
  async show(key, { title, message }) {
    const iconUrl = browser.runtime.getURL('/icon/128.png');
    await browser.notifications.create(key, { type: 'basic', iconUrl, title, message });
  },
};

/** All of them, or those whose key passes the test. */
export async function clearTray(isGone: (key: string) => boolean = () => true): Promise<void> {
  await Promise.all((await tray.showing()).filter(isGone).map((key) => browser.notifications.clear(key)));
}
