import { internalPath, PATHS } from '@/lib/client/paths';
import type { Slot } from '@/lib/client/session';
import type { Notification } from '@/lib/contracts/auth';
import type { CallServer } from './server-calls';

export interface Tray {
  /** The keys of those still on screen. */
  showing(): Promise<string[]>;
  show(key: string, notification: Notification): Promise<void>;
}

const MOST_ACKNOWLEDGED = 1000;

/** The key carries the route, so that a click needs nothing remembered, even after a restart. */
const keyOf = ({ id, path }: Notification) => `${id} ${path}`;

export const pathOfKey = (key: string): string => internalPath(key.slice(key.indexOf(' ') + 1)) ?? PATHS.dashboard;

/** Whether a notification is about one of these taxpayers, or is a summary that may count them. */
export const mayCount = (key: string, subjectIds: readonly string[]): boolean =>
  pathOfKey(key) === PATHS.dashboard || subjectIds.some((id) => key.includes(id));

/**
 * The server keeps each notification until it is acknowledged, so none is lost. `shown` covers a worker that is stopped
 * before it acknowledges, and the tray one that is stopped before it writes `shown`, so none comes twice.
 */
export async function deliverNotifications(call: CallServer, tray: Tray, shown: Slot<string[]>): Promise<void> {
  const { notifications } = await call('listNotifications', {});
  if (notifications.length === 0) return;
  const pending = notifications.slice(0, MOST_ACKNOWLEDGED);
  const ids = pending.map(({ id }) => id);
  const done = ((await shown.read()) ?? []).filter((id) => ids.includes(id));
  const showing = await tray.showing();
  for (const notification of pending) {
    if (done.includes(notification.id)) continue;
    if (!showing.includes(keyOf(notification))) await tray.show(keyOf(notification), notification);
    done.push(notification.id);
    await shown.write(done);
  }
  await call('acknowledgeNotifications', { body: { ids } });
}
