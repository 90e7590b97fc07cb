import { useLayoutEffect } from 'react';
import { useLocation } from 'react-router';
import { PATHS } from '@/lib/client/paths';

// The side panel has no Back button of its own, so the app keeps the trail of where the user has been.

/** Paths, by their place in the browser's history. */
const trail: string[] = [];

const position = (): number => history.state?.idx ?? 0;

/** Another section of a client, or another month of its draft, is the same screen. */
const screenOf = (path: string): string => path.split('/').slice(0, 5).join('/');

export function useTrail(): void {
  const { pathname, key } = useLocation();
  useLayoutEffect(() => {
    if (key) trail[position()] = pathname;
  }, [pathname, key]);
}

/** The screen before this one, and how many steps back it lies. Screens under this one do not count. */
export function screenBefore(pathname: string): { path: string; steps: number } | null {
  const here = position();
  const index = trail.slice(0, here).findLastIndex((path) => path && !screenOf(path).startsWith(screenOf(pathname)));
  const path = trail[index];
  return path && path !== PATHS.login ? { path, steps: here - index } : null;
}
