import { STORAGE_KEYS, storage } from '@/lib/client/storage';
import { useConnection } from '@/lib/client/stores/connection';
import { type BuildManifest, LATEST_BUILD_PATH, type LatestBuild, manifestPath } from './build-files';

declare const __BUILD_ID__: string;

const CHECK_EVERY_MS = 3_600_000;
const PREFETCH_AFTER_MS = 1000;

let outdated = false;

export const isBuildOutdated = (): boolean => outdated;

async function read<Reply>(path: string): Promise<Reply> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.json();
}

function isVerySlow(): boolean {
  const { connection }: Navigator & { connection?: { effectiveType?: string } } = navigator;
  return connection?.effectiveType === 'slow-2g';
}

async function prefetch(buildId: string): Promise<void> {
  if (isVerySlow()) return;
  const { lazyChunks } = await read<BuildManifest>(manifestPath(buildId));
  for (const href of lazyChunks)
    document.head.append(Object.assign(document.createElement('link'), { rel: 'prefetch', href }));
}

async function checkForNewBuild(): Promise<void> {
  const latest = await read<LatestBuild>(`${LATEST_BUILD_PATH}?t=${Date.now()}`);
  if (outdated || latest.id === __BUILD_ID__) return;
  outdated = true;
  await prefetch(latest.id);
}

const log = (error: unknown) => console.error('Could not read the build manifest.', error);

/** Prefetches this build's screens, and looks for a newer build each hour. Returns what stops both. */
export function watchBuild(): () => void {
  const prefetching = setTimeout(() => prefetch(__BUILD_ID__).catch(log), PREFETCH_AFTER_MS);
  const checking = setInterval(() => checkForNewBuild().catch(log), CHECK_EVERY_MS);
  return () => {
    clearTimeout(prefetching);
    clearInterval(checking);
  };
}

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
