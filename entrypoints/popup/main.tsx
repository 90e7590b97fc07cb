import { createRoot } from 'react-dom/client';
import { browser } from 'wxt/browser';
import { HostProvider } from '@/components/host-provider';
import { Launcher } from '@/components/launcher/launcher';
import type { Intent } from '@/lib/client/host';
import { openSidePanel } from '@/lib/extension/side-panel';
import { trustedMessages } from '@/lib/extension/trusted-messages';
import { createPageHost, ownWindowId } from '../runtime/page-host';

const host = createPageHost(() => Promise.reject(new Error('Sincroniza desde el panel de Sereno.')));
const windowId = await ownWindowId();

async function openPanel(intent?: Intent) {
  // Both at once: the opening needs the gesture, and the browser closes this popup as soon as the panel takes the focus.
  const [opened] = await Promise.all([
    openSidePanel(windowId),
    intent && trustedMessages.sendMessage('leaveIntent', { windowId, intent }),
  ]);
  if (opened && !(await browser.tabs.getCurrent())) window.close();
}

createRoot(document.getElementById('root') as HTMLElement).render(
  <HostProvider host={host}>
    <Launcher extension={host.extension} openPanel={openPanel} />
  </HostProvider>,
);
