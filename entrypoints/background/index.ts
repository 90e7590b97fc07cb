import { browser } from 'wxt/browser';
import { defineBackground } from 'wxt/utils/define-background';
import { createRealtime } from '@/lib/client/realtime';
import { stateExtensionVersion } from '@/lib/client/request';
import { createSession } from '@/lib/client/session';
import { contentMessages } from '@/lib/extension/content-messages';
import { trustedMessages } from '@/lib/extension/trusted-messages';
import { serverUrl, stored } from '../runtime/stored';
import { followServer } from './follow-server';
import { listenToLaunchPoints } from './launch-points';
import { createPanel, trackPages } from './panel';
import { isTrustedPage, siiFrameOf } from './senders';
import { callFrames, joinOlderTabs, passToTopFrame } from './sii-tabs';
import { contentTable, serve, trustedTable } from './tables';

// Every listener is added before the first await: the event that woke the worker goes only to those.
export default defineBackground(() => {
  stateExtensionVersion(browser.runtime.getManifest().version);
  const own = { id: browser.runtime.id, baseUrl: browser.runtime.getURL('/') };
  const session = createSession({ serverUrl, remembered: stored.remembered, token: stored.token });
  const realtime = createRealtime({ serverUrl, session });
  const pages = trackPages(own, async () => ({
    type: 'hello',
    session: await session.resume(),
    online: realtime.isOnline(),
  }));
  const panel = createPanel(pages);

  session.subscribe((state) => pages.tell({ type: 'session', session: state }));
  realtime.subscribe((event) => pages.tell({ type: 'realtime', event }));

  const forContentScripts = contentTable({
    openPanel: panel.open,
    pageChanged: (windowId) => pages.tell({ type: 'page-changed', windowId }),
    isButtonOff: async () => Boolean(await stored.pageButtonOff.read()),
    passToTopFrame,
    callFrames,
  });
  serve(contentMessages, forContentScripts, siiFrameOf, own);
  serve(trustedMessages, trustedTable(session, panel), isTrustedPage, own);

  followServer(session, realtime);
  listenToLaunchPoints(panel);
  joinOlderTabs();
  // Content scripts may read local storage unless told otherwise, which only newer Chrome allows.
  void browser.storage.local.setAccessLevel?.({ accessLevel: 'TRUSTED_CONTEXTS' }).catch(() => {});
});
