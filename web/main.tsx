import { type ReactNode, StrictMode, useEffect, useRef } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserRouter, useLocation } from 'react-router';
import { App } from '@/components/app';
import type { Host } from '@/lib/client/host';
import { createRealtime } from '@/lib/client/realtime';
import { createSession, type RememberedSession, type Slot } from '@/lib/client/session';
import { readStored, STORAGE_KEYS, storage } from '@/lib/client/storage';
import { useSession } from '@/lib/client/stores/session';
import { isBuildOutdated, reloadOnFailedChunk, watchBuild } from './build-watch';

const remembered: Slot<RememberedSession> = {
  read: async () => readStored(STORAGE_KEYS.webSession),
  async write(value) {
    if (value) storage.setItem(STORAGE_KEYS.webSession, JSON.stringify(value));
    else storage.removeItem(STORAGE_KEYS.webSession);
  },
};

function createWebHost(): Host {
  const serverUrl = async () => location.origin;
  const session = createSession({ serverUrl, remembered });
  const realtime = createRealtime({ serverUrl, session });
  return { serverUrl, session, onRealtime: realtime.subscribe, extension: null };
}

/** A newer build loads with the next change of screen, never under a half-filled form. */
function BuildFollower() {
  const { pathname } = useLocation();
  const shownPath = useRef(pathname);
  const ready = useSession((state) => state.phase === 'ready');
  useEffect(() => (ready ? watchBuild() : undefined), [ready]);
  useEffect(() => {
    if (pathname !== shownPath.current && isBuildOutdated()) location.reload();
    shownPath.current = pathname;
  }, [pathname]);
  return null;
}

function WebRouter({ children }: { children: ReactNode }) {
  return (
    <BrowserRouter>
      <BuildFollower />
      {children}
    </BrowserRouter>
  );
}

reloadOnFailedChunk();

const root = document.getElementById('root');
if (root)
  createRoot(root).render(
    <StrictMode>
      <App host={createWebHost()} router={WebRouter} />
    </StrictMode>,
  );
