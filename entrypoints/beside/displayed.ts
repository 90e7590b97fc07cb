import { isReadableSiiPage, isSecondLogin } from '@/lib/extension/sii-pages';

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

// biome-ignore lint/performance/useDomNodeTextContent: only what is displayed may be read.
export const displayedText = (element: Element): string => oneLine((element as HTMLElement).innerText ?? '');

export const isDisplayed = (element: Element): boolean =>
  element.checkVisibility({ visibilityProperty: true, opacityProperty: true });

/** A script is injected into every frame of the tab, a login's or a hidden one too. */
export const isDisplayedFrame = (): boolean =>
  isReadableSiiPage(window.origin) &&
  !isSecondLogin(location.href) &&
  Boolean(document.body) &&
  innerWidth * innerHeight > 0 &&
  (!frameElement || isDisplayed(frameElement));

/** The text that is on show, in the page's order, up to an element. */
export function* displayedTexts(until?: Element): Generator<Text> {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node && !until?.contains(node); node = walker.nextNode()) {
    const holder = node.parentElement;
    if (node.nodeValue?.trim() && holder && !holder.closest('select, textarea') && isDisplayed(holder))
      yield node as Text;
  }
}
