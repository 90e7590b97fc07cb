import { type Browser, browser } from 'wxt/browser';
import type { ScriptPublicPath } from 'wxt/utils/inject-script';

const DEADLINE_MS = 8000;

/** A tab that the browser froze or put to sleep runs no script until someone looks at it. */
export const isAwake = ({ discarded, frozen, status }: Browser.tabs.Tab): boolean =>
  !discarded && !frozen && status !== 'unloaded';

/** Null if the tab fails, or takes too long, as one that is frozen or shows an alert does for ever. */
export const inTime = <Answer>(asked: Promise<Answer>, ms = DEADLINE_MS): Promise<Answer | null> =>
  Promise.race([asked.catch(() => null), new Promise<null>((giveUp) => setTimeout(giveUp, ms, null))]);

/** Gives what each frame's script returned, or null. */
export const inject = (target: Browser.scripting.InjectionTarget, script: ScriptPublicPath) =>
  inTime(browser.scripting.executeScript({ target, files: [script], injectImmediately: true }));
