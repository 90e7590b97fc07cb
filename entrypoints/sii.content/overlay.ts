import type { SeenRut } from '@/lib/client/host';
import { formatInteger } from '@/lib/domain/pesos';
import { formatRut } from '@/lib/domain/rut';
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

interface OfferActions {
  open(seen: SeenRut): void;
  openList(): void;
  dismiss(): void;
}

const logo = () =>
  icon(
    32,
    { d: 'M8 0h16a8 8 0 0 1 8 8v16a8 8 0 0 1-8 8H8a8 8 0 0 1-8-8V8a8 8 0 0 1 8-8', fill: '#483d8b' },
    { d: 'M15 7a9 9 0 1 0 10 10A7.6 7.6 0 0 1 15 7', fill: '#fff' },
    { d: 'm22 6 1.1 2.9L26 10l-2.9 1.1L22 14l-1.1-2.9L18 10l2.9-1.1z', fill: '#f5c96b' },
  );

/** The page's one button, for its first RUT, with a way to the rest. Returns the function that updates it. */
export function createOffer(overlay: Overlay, actions: OfferActions): (ruts: SeenRut[]) => void {
  let offered: SeenRut | undefined;
  const subject = element('span', 'subject');
  const title = element('span', 'title', 'Agregar contribuyente');
  const add = button('add', () => offered && actions.open(offered), logo(), title, ' ', subject);
  const more = button('more', actions.openList);
  const dismiss = button('dismiss', actions.dismiss, icon(14, { d: 'm3 3 8 8m0-8-8 8' }));
  dismiss.title = 'Ocultar en esta página';
  dismiss.ariaLabel = dismiss.title;
  const offer = element('aside', 'offer', add, more, dismiss);
  offer.ariaLabel = 'Sereno';

  return (ruts) => {
    [offered] = ruts;
    if (!offered) return overlay.hide(offer);
    subject.textContent = [formatRut(offered.rut), offered.name].filter(Boolean).join(' · ');
    more.hidden = ruts.length === 1;
    more.textContent = `${formatInteger(ruts.length - 1)} más`;
    more.ariaLabel = `${more.textContent}: ver todos los RUT de esta página en Sereno`;
    overlay.show(offer);
  };
}
