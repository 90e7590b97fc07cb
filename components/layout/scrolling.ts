import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import { useLocation, useNavigationType } from 'react-router';

const REPAINT_WAIT_MS = 100;
const SCROLL_MS = 300;

/** A hidden page paints no frames, hence the time limit. */
export const afterRepaint = (): Promise<void> =>
  new Promise((resolve) => {
    setTimeout(resolve, REPAINT_WAIT_MS);
    requestAnimationFrame(() => setTimeout(resolve));
  });

/** Of the history's current entry, which changes before React draws it. */
const entryKey = (): string => history.state?.key ?? 'default';

export function scrollToElement(element: Element): void {
  const from = window.scrollY;
  const distance = element.getBoundingClientRect().top - Number.parseFloat(getComputedStyle(element).scrollMarginTop);
  const instant = matchMedia('(prefers-reduced-motion: reduce)').matches;
  const start = performance.now();
  const entry = entryKey();
  const step = () => {
    if (entry !== entryKey()) return;
    const elapsed = instant ? 1 : Math.min(1, (performance.now() - start) / SCROLL_MS);
    window.scrollTo(0, from + distance * (1 - (1 - elapsed) ** 3));
    if (elapsed < 1) requestAnimationFrame(step);
  };
  step();
}

/** Holds back what the first screen can do without. */
export function useAfterFirstPaint(): boolean {
  const [painted, setPainted] = useState(false);
  useEffect(() => {
    void afterRepaint().then(() => setPainted(true));
  }, []);
  return painted;
}

const positions = new Map<string, number>();

/** A new screen starts at its top, or glides to its anchor; going back returns to where the user was. */
export function useScrollOnNavigation(): void {
  const { key, pathname, hash } = useLocation();
  const isReturn = useNavigationType() === 'POP';
  const shownPath = useRef(pathname);

  useLayoutEffect(() => {
    const remember = () => key === entryKey() && positions.set(key, window.scrollY);
    // A screen that was never scrolled is left by a click.
    for (const type of ['scroll', 'click']) window.addEventListener(type, remember, { passive: true, capture: true });
    return () => {
      for (const type of ['scroll', 'click']) window.removeEventListener(type, remember, { capture: true });
    };
  }, [key]);

  useLayoutEffect(() => {
    const left = isReturn ? positions.get(key) : undefined;
    if (left !== undefined) {
      window.scrollTo(0, left);
      // Parts of the screen come after its first paint, and until then it may be too short.
      void afterRepaint().then(() => window.scrollTo(0, left));
    }
    if (shownPath.current === pathname) return;
    shownPath.current = pathname;
    if (left === undefined) window.scrollTo(0, 0);
    // The link that was followed is gone, and the keyboard would start again from the top bar.
    if (document.activeElement === document.body) document.querySelector('main')?.focus({ preventScroll: true });
  }, [key, pathname, isReturn]);

  useEffect(() => {
    if (!hash || (isReturn && positions.has(key))) return;
    void afterRepaint().then(() => {
      const anchor = document.getElementById(hash.slice(1));
      if (anchor) scrollToElement(anchor);
    });
  }, [key, hash, isReturn]);
}
