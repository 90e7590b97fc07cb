import type { SeenRut } from '@/lib/client/host';
import { formatRut } from '@/lib/domain/rut';
import { isField } from './fields';
import { button, element, icon, type Overlay } from './overlay';
import { elementOf } from './page-text';
import { type Pointers, sightingsAround } from './pointers';
import type { Sighting } from './sightings';

const SIZE = 24;
const MARGIN = 4;
/** Long enough to move the pointer from a RUT to its marker. */
const LINGER_MS = 400;
const MOST_MEASURED = 600;
const CONTROLS = 'a, button, input, select, textarea, [onclick]:not(tr, td)';

/** Where it is on screen, or null if the page has since changed it. */
function boxOf({ first, last, printed }: Sighting): DOMRect | null {
  if (!first.isConnected || !last.isConnected) return null;
  if (isField(last)) return last.getBoundingClientRect();
  const tail = first === last ? printed : (printed.split(/[^\S ]/).at(-1) ?? '');
  const pattern = new RegExp([...tail.replaceAll(' ', '')].join('[\\s\\p{Cf}]*').replaceAll('.', '\\.'), 'u');
  if (!pattern.test(last.textContent ?? '')) return null;
  const range = new Range();
  range.selectNodeContents(last);
  for (const node of [last, ...last.childNodes]) {
    const match = node instanceof Text && pattern.exec(node.data);
    if (!match) continue;
    range.setStart(node, match.index);
    range.setEnd(node, match.index + match[0].length);
  }
  return [...range.getClientRects()].at(-1) ?? null;
}

function nearest(sightings: Sighting[], x: number, y: number) {
  let best: { sighting: Sighting; box: DOMRect; gap: number } | undefined;
  for (const sighting of sightings.slice(0, MOST_MEASURED)) {
    const box = boxOf(sighting);
    if (!box || box.bottom < 0 || box.top > innerHeight) continue;
    const gap = Math.max(box.left - x, x - box.right, 0) + 10 * Math.max(box.top - y, y - box.bottom, 0);
    if (!best || gap < best.gap) best = { sighting, box, gap };
  }
  return best;
}

/** Right after the RUT, or above it where that would cover one of the page's controls. */
function placeBy(box: DOMRect, own: Element | null) {
  const beside = { left: box.right + MARGIN, top: box.top + (box.height - SIZE) / 2 };
  const control = document.elementFromPoint(beside.left + SIZE / 2, beside.top + SIZE / 2)?.closest(CONTROLS);
  const coversControl = control && !control.contains(own);
  if (!coversControl && beside.left + SIZE < innerWidth) return beside;
  return { left: Math.min(box.right, innerWidth) - SIZE, top: box.top < SIZE ? box.bottom : box.top - SIZE };
}

/** One small button that follows the RUT under the pointer or the focus. Returns the function that updates it. */
export function createMarker(overlay: Overlay, open: (seen: SeenRut) => void, signal: AbortSignal) {
  let pointers: Pointers | undefined;
  let marked: Sighting | undefined;
  let lingering: ReturnType<typeof setTimeout> | undefined;
  /** Kept so that a RUT read after the pointer or the focus reached it is marked too. */
  let lastEvent: PointerEvent | FocusEvent | undefined;

  const openMarked = () => marked && open({ rut: marked.rut, name: marked.name });
  const captions = [element('span', 'action', 'Agregar'), element('span', 'keys', 'Alt + Enter')];
  const marker = button('marker', openMarked, icon(14, { d: 'M7 2v10M2 7h10' }), ...captions);
  marker.ariaKeyShortcuts = 'Alt+Enter';

  function hide() {
    clearTimeout(lingering);
    lingering = undefined;
    marked = undefined;
    overlay.hide(marker);
  }

  function follow(event: PointerEvent | FocusEvent) {
    if (overlay.owns(event.target)) {
      lastEvent = undefined;
      clearTimeout(lingering);
      lingering = undefined;
      return;
    }
    lastEvent = event;
    const target = event.composedPath()[0] ?? event.target;
    const candidates = pointers && target instanceof Element ? sightingsAround(target, pointers) : [];
    const byPointer = event instanceof PointerEvent;
    const origin = byPointer ? event : candidates[0] && (event.target as Element).getBoundingClientRect();
    const found = origin && nearest(candidates, origin.x, origin.y);
    if (!found) {
      if (marked) lingering ??= setTimeout(hide, byPointer ? LINGER_MS : 0);
      return;
    }
    clearTimeout(lingering);
    lingering = undefined;
    if (byPointer && marked?.last === found.sighting.last && marked.rut === found.sighting.rut) return;
    marked = found.sighting;
    const { left, top } = placeBy(found.box, elementOf(marked.last));
    marker.style.cssText = `left: ${left}px; top: ${top}px`;
    marker.ariaLabel = `Agregar contribuyente ${formatRut(marked.rut)}`;
    marker.classList.toggle('by-keyboard', !byPointer && (event.target as Element).matches(':focus-visible'));
    overlay.show(marker);
  }

  function openByKeyboard(event: KeyboardEvent) {
    if (!marked || !event.isTrusted || !event.altKey || event.key !== 'Enter') return;
    event.preventDefault();
    event.stopPropagation();
    openMarked();
  }

  const refresh = () => (lastEvent && pointers ? follow(lastEvent) : undefined);

  function onScroll() {
    hide();
    if (lastEvent?.type === 'focusin') refresh();
  }

  function onLeave() {
    lastEvent = undefined;
    hide();
  }

  const listening = { capture: true, passive: true, signal };
  addEventListener('pointermove', follow, listening);
  addEventListener('focusin', follow, listening);
  addEventListener('scroll', onScroll, listening);
  addEventListener('keydown', openByKeyboard, { capture: true, signal });
  document.documentElement.addEventListener('pointerleave', onLeave, { signal });

  return (latest: Pointers | undefined) => {
    pointers = latest;
    if (!pointers) hide();
    // Measuring forces any layout that the page has pending. Just after a frame there is none.
    else if (lastEvent && !marked?.last.isConnected) requestAnimationFrame(() => setTimeout(refresh));
  };
}
