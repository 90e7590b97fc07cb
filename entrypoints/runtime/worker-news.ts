import { browser } from 'wxt/browser';
import type { Unsubscribe } from '@/lib/client/host';
import { NEWS_PORT, type WorkerNews } from '@/lib/extension/trusted-messages';

const RECONNECT_MS = 250;

/** Listens to the worker, and so wakes it again whenever the browser stops it. */
export function followWorker(): (listener: (news: WorkerNews) => void) => Unsubscribe {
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
