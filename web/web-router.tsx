import { type ReactNode, useEffect, useRef } from 'react';
import { BrowserRouter, useLocation } from 'react-router';
import { useSession } from '@/lib/client/stores/session';
import { isBuildOutdated, watchBuild } from './build-watch';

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

export function WebRouter({ children }: { children: ReactNode }) {
  return (
    <BrowserRouter>
      <BuildFollower />
      {children}
    </BrowserRouter>
  );
}
