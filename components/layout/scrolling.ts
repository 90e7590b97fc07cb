const REPAINT_WAIT_MS = 100;
const SCROLL_MS = 300;
/** Clears the top bar. */
const TOP_MARGIN = 60;

/** A hidden page paints no frames, hence the time limit. */
export const afterRepaint = (): Promise<void> =>
  new Promise((resolve) => {
    setTimeout(resolve, REPAINT_WAIT_MS);
    requestAnimationFrame(() => setTimeout(resolve));
  });

export function scrollToElement(element: Element): void {
  const from = window.scrollY;
  const distance = element.getBoundingClientRect().top - TOP_MARGIN;
  const instant = matchMedia('(prefers-reduced-motion: reduce)').matches;
  const start = performance.now();
  const step = () => {
    const elapsed = instant ? 1 : Math.min(1, (performance.now() - start) / SCROLL_MS);
    window.scrollTo(0, from + distance * (1 - (1 - elapsed) ** 3));
    if (elapsed < 1) requestAnimationFrame(step);
  };
  step();
}
