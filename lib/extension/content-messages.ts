import { defineExtensionMessaging } from '@webext-core/messaging';
import type { SeenRut } from '../contracts/shell.ts';

export const MOST_PAGE_RUTS = 10_000;

/** Where the page's button goes: in this frame, in the tab's top frame, or nowhere, as it is switched off. */
export type ButtonPlace = 'here' | 'top' | 'off';

/** All that a content script may ask of the worker. No reply holds a token or anything of the portfolio. */
export interface ContentMessages {
  /** An inner frame gives its RUTs, to be passed to the top frame; the top frame only says that they changed. */
  sawRuts(ruts: SeenRut[]): ButtonPlace;
  /** Has the tab's inner frames say again what they see. */
  callFrames(): void;
  openRut(seen: SeenRut): void;
  openPageRuts(): void;
}

/** What a content script is asked. */
export interface FrameMessages {
  /** Of the top frame: the whole tab's. */
  listRuts(): SeenRut[];
  innerFrameSaw(report: { frameId: number; ruts: SeenRut[] }): true;
  reportAgain(who: 'inner-frames' | 'all'): void;
}

export const contentMessages = defineExtensionMessaging<ContentMessages>();
export const frameMessages = defineExtensionMessaging<FrameMessages>();
