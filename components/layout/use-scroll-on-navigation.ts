import { useEffect, useLayoutEffect, useRef } from 'react';
import { useLocation, useNavigationType } from 'react-router';
import { afterRepaint, scrollToElement } from './scrolling';

const positions = new Map<string, number>();

/** A new screen starts at its top, or glides to its anchor; going back returns to where the user was. */
export function useScrollOnNavigation(): void {
  const { key, pathname, hash } = useLocation();
  const isReturn = useNavigationType() === 'POP';
  const shownPath = useRef(pathname);

  useLayoutEffect(() => {
    const remember = () => positions.set(key, window.scrollY);
    window.addEventListener('scroll', remember, { passive: true });
    return () => window.removeEventListener('scroll', remember);
  }, [key]);

  useLayoutEffect(() => {
    if (shownPath.current === pathname) return;
    shownPath.current = pathname;
    window.scrollTo(0, isReturn ? (positions.get(key) ?? 0) : 0);
    // The link that was followed is gone, and the keyboard would start again from the top bar.
    if (document.activeElement === document.body) document.querySelector('main')?.focus({ preventScroll: true });
  }, [key, pathname, isReturn]);

  useEffect(() => {
    if (!hash || !key) return;
    void afterRepaint().then(() => {
      const anchor = document.getElementById(hash.slice(1));
      if (anchor) scrollToElement(anchor);
    });
  }, [key, hash]);
}
