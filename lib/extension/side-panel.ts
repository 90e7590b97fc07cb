import { browser } from 'wxt/browser';

/** Resolves to whether it opened. Call it with no `await` since the user's gesture, or the browser refuses. */
export function openSidePanel(windowId: number): Promise<boolean> {
  const opening = import.meta.env.FIREFOX
    ? (browser as unknown as { sidebarAction: { open(): Promise<void> } }).sidebarAction.open()
    : browser.sidePanel.open({ windowId });
  return opening.then(
    () => true,
    () => false,
  );
}
