import styles from './overlay.css?inline';
import { OVERLAY_TAG } from './page-text';

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function icon(size: number, ...paths: { d: string; fill?: string }[]): SVGElement {
  const make = (tag: string, attributes: Record<string, string>) => {
    const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return made;
  };
  const svg = make('svg', { viewBox: `0 0 ${size} ${size}`, 'aria-hidden': 'true' });
  svg.append(...paths.map((path) => make('path', path)));
  return svg;
}

/** A button that only a person can press, and whose press the page's forms do not notice. */
export function button(className: string, onPress: () => void, ...children: (Node | string)[]): HTMLButtonElement {
  const made = element('button', className, ...children);
  made.type = 'button';
  made.addEventListener('mousedown', (event) => event.preventDefault());
  made.addEventListener('click', (event) => {
    event.stopPropagation();
    if (event.isTrusted) onPress();
  });
  return made;
}

export interface Overlay {
  show(part: Element): void;
  hide(part: Element): void;
  owns(target: EventTarget | null): boolean;
}

/** Our one element in the page. It sits outside `body`, takes no room, and is there only while it shows something. */
export function createOverlay(signal: AbortSignal): Overlay {
  const host = document.createElement(OVERLAY_TAG);
  host.lang = 'es-CL';
  host.style.cssText = 'all: initial !important; display: contents !important';
  const root = host.attachShadow({ mode: 'open' });
  root.append(element('style', '', styles));
  signal.addEventListener('abort', () => host.remove());

  return {
    show(part) {
      if (signal.aborted) return;
      if (part.parentNode !== root) root.append(part);
      if (!host.isConnected) document.documentElement.append(host);
    },
    hide(part) {
      part.remove();
      if (root.childElementCount === 1) host.remove();
    },
    owns: (target) => target === host,
  };
}
