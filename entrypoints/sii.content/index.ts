import { defineContentScript } from 'wxt/utils/define-content-script';
import { isReadableSiiPage, isSecondLogin, SII_LOGIN_PAGES, SII_PAGES } from '@/lib/extension/sii-pages';
import { startCompanion } from './companion';

const ORPHAN_CHECK_MS = 1000;

export default defineContentScript({
  matches: [SII_PAGES],
  excludeMatches: SII_LOGIN_PAGES,
  allFrames: true,
  // The SII's older applications write into frames that have no address of their own.
  matchAboutBlank: true,
  noScriptStartedPostMessage: true,
  main(context) {
    // After an update the worker injects it into every frame, whatever the manifest excludes.
    if (!isReadableSiiPage(window.origin) || isSecondLogin(location.href)) return;
    if (!(document.documentElement instanceof HTMLElement)) return;
    // No event tells a script that its extension was updated or removed. The context checks on each tick, and aborts.
    context.setInterval(() => {}, ORPHAN_CHECK_MS);
    startCompanion(context.signal);
  },
});
