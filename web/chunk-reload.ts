import { STORAGE_KEYS, storage } from '@/lib/client/storage';
import { useConnection } from '@/lib/client/stores/connection';

const RELOAD_GUARD_MS = 10_000;

/** A chunk goes missing when the server is upgraded under an open page. The guard keeps a lasting fault from looping. */
export function reloadOnFailedChunk(): void {
  window.addEventListener('vite:preloadError', () => {
    // With the server down, a reload would swap the last data for the browser's own error page.
    if (!useConnection.getState().online) return;
    const sinceLast = Date.now() - Number(storage.getItem(STORAGE_KEYS.lastReload));
    if (Math.abs(sinceLast) < RELOAD_GUARD_MS) return;
    if (storage.setItem(STORAGE_KEYS.lastReload, String(Date.now()))) location.reload();
  });
}
