import type { SeenRut } from '@/lib/client/host';
import { readRut } from '@/lib/domain/rut';
import { MOST_PAGE_RUTS } from '@/lib/extension/content-messages';
import { isReadableSiiPage } from '@/lib/extension/sii-pages';

export interface Sender {
  id?: string;
  url?: string;
  origin?: string;
  frameId?: number;
  tab?: { id?: number; windowId: number };
}

export interface Identity {
  id: string;
  /** Such as `chrome-extension://…/`. */
  baseUrl: string;
}

export const PANEL_PAGE = 'sidepanel.html';

const TRUSTED_PAGES = [PANEL_PAGE, 'popup.html'];

/** By address, as one of our pages may be open in a tab like any other. */
export const isTrustedPage = (sender: Sender, own: Identity): boolean =>
  sender.id === own.id && TRUSTED_PAGES.some((page) => sender.url?.split(/[?#]/)[0] === own.baseUrl + page);

export interface SiiFrame {
  tabId: number;
  windowId: number;
  frameId: number;
}

export function siiFrameOf(sender: Sender, own: Identity): SiiFrame | null {
  const { id, tab, frameId = 0, origin = sender.url } = sender;
  if (id !== own.id || tab?.id === undefined || !isReadableSiiPage(origin)) return null;
  return { tabId: tab.id, windowId: tab.windowId, frameId };
}

/** A content script shares a process with the page, so what it sends is checked and copied. */
export function readSeenRuts(sent: unknown): SeenRut[] {
  if (!Array.isArray(sent)) return [];
  return sent.slice(0, MOST_PAGE_RUTS).flatMap((item: Partial<Record<keyof SeenRut, unknown>> | null) => {
    const reading = readRut(typeof item?.rut === 'string' ? item.rut : '');
    return reading.ok
      ? [{ rut: reading.rut, name: typeof item?.name === 'string' ? item.name.slice(0, 200) : null }]
      : [];
  });
}
