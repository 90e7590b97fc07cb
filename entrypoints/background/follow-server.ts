import { browser } from 'wxt/browser';
import type { Realtime } from '@/lib/client/realtime';
import type { Session } from '@/lib/client/session';
import { isRunning, PipelineStatus } from '@/lib/domain/pipeline-status';
import { serverUrl, stored } from '../runtime/stored';
import { deliverNotifications, mayCount } from './notifications';
import { serverCalls } from './server-calls';
import { clearTray, showRunning, tray } from './toolbar';

/**
 * Never runs a job twice at once: calls that come meanwhile make one more run, after `gapMs`.
 * A failure is dropped, since the alarm or the next connection asks again.
 */
function coalesce(job: () => Promise<void>, gapMs = 0): () => void {
  let running = false;
  let wanted = false;

  async function drain() {
    running = true;
    while (wanted) {
      wanted = false;
      await job().catch(() => {});
      if (wanted) await new Promise((resume) => setTimeout(resume, gapMs));
    }
    running = false;
  }

  return () => {
    wanted = true;
    if (!running) void drain();
  };
}

const ALARM = 'keep-up';
/** The shortest that browsers allow. An open socket keeps the worker alive; in an outage only this wakes it. */
const ALARM_MINUTES = 0.5;
const BADGE_GAP_MS = 500;

/** Keeps the badge and the notifications in step with the server, through whatever stops the worker. */
export function followServer(session: Session, realtime: Realtime): void {
  const call = serverCalls(serverUrl, session);
  const notify = coalesce(() => deliverNotifications(call, tray, stored.shownNotifications));

  const count = coalesce(async () => {
    if (realtime.isOnline() === false) return showRunning('offline');
    if (!session.current().user) return showRunning(0);
    const { total } = await call('listRuns', { query: { running: true, brief: true, limit: 1 } });
    await showRunning(total);
  }, BADGE_GAP_MS);

  function catchUp() {
    count();
    if (realtime.isOnline() !== false) notify();
  }

  async function setAlarm() {
    const isNeeded = session.current().user || (await stored.remembered.read());
    if (!isNeeded) await browser.alarms.clear(ALARM);
    else if (!(await browser.alarms.get(ALARM))) await browser.alarms.create(ALARM, { periodInMinutes: ALARM_MINUTES });
  }

  realtime.subscribe((event) => {
    if (event.type === 'connection') catchUp();
    if (event.type === 'notificationsPending') notify();
    if (event.type === 'workspaceChanged' && event.payload.removed.length > 0)
      void clearTray((key) => mayCount(key, event.payload.removed));
    if (event.type !== 'pipelineStatusUpdate') return;
    const { status } = event.payload;
    if (status === PipelineStatus.Initiated || !isRunning(status)) count();
  });

  let userId = session.current().user?.id;
  session.subscribe(({ user }) => {
    if (userId && userId !== user?.id) void clearTray();
    userId = user?.id;
    count();
    void setAlarm();
  });

  browser.alarms.onAlarm.addListener(() => void session.resume().then(catchUp).then(setAlarm));
  // Listening is what has the browser start the worker when it starts itself.
  browser.runtime.onStartup.addListener(() => {});
  void session.resume().then(setAlarm);
}
