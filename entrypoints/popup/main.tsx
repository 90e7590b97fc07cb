import { createRoot } from 'react-dom/client';
import { browser } from 'wxt/browser';
import { HostProvider } from '@/components/host-provider';
import { Launcher } from '@/components/launcher/launcher';
import type { Intent } from '@/lib/client/host';
import { createPageHost, ownWindowId } from '@/lib/extension/page-host';
import { openSidePanel } from '@/lib/extension/side-panel';
import { trustedMessages } from '@/lib/extension/trusted-messages';

const host = createPageHost(() => Promise.reject(new Error('Sincroniza desde el panel de Sereno.')));
const windowId = await ownWindowId();

async function openPanel(intent?: Intent) {
  const opened = await openSidePanel(windowId);
  await trustedMessages.sendMessage('showInPanel', { windowId, intent, opened });
  if (!(await browser.tabs.getCurrent())) window.close();
}

createRoot(document.getElementById('root') as HTMLElement).render(
  <HostProvider host={host}>
    <Launcher extension={host.extension} openPanel={openPanel} />
  </HostProvider>,
);
