import type { SeenRut } from '@/lib/client/host';
import { formatInteger } from '@/lib/domain/pesos';
import { formatRut } from '@/lib/domain/rut';
import { button, element, icon, type Overlay } from './overlay';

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
