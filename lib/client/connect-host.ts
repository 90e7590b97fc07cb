import type { Topic } from '../contracts/topics.ts';
import { isRunning } from '../domain/pipeline-status.ts';
import { call } from './api.ts';
import { setHost } from './current-host.ts';
import type { Host, RealtimeEvent } from './host.ts';
import { queryClient, refreshDataSoon } from './query-client.ts';
import { forgetSubjects } from './removed-subjects.ts';
import { clearUserStorage } from './storage.ts';
import { useFollowedBatch } from './stores/batch.ts';
import { setOnline, useConnection } from './stores/connection.ts';
import { closeDialog } from './stores/dialogs.ts';
import { forgetUpdates, receiveUpdate, usePipelines } from './stores/pipelines.ts';
import { usePortfolioView } from './stores/portfolio-view.ts';
import { applySession, useSession } from './stores/session.ts';
import { followTheme } from './stores/theme.ts';

const PROBE_EVERY_MS = 4000;

/** With what it may have fetched on its way. */
const CHANGED_BY_A_RUN: Topic[] = ['runs', 'standings', 'subjects', 'records', 'drafts', 'notices', 'parameters'];

/** Its answer, or its silence, sets the connection's state. */
export const probeServer = (): Promise<unknown> => call('health', {}).catch(() => null);

function forgetUser(): void {
  queryClient.clear();
  closeDialog();
  usePipelines.setState(usePipelines.getInitialState());
  usePortfolioView.setState(usePortfolioView.getInitialState());
  useFollowedBatch.setState(useFollowedBatch.getInitialState());
  clearUserStorage();
}

function catchUp(): void {
  forgetUpdates();
  refreshDataSoon();
}

function receive(event: RealtimeEvent): void {
  if (!useSession.getState().user) return;
  if (event.type === 'connection') {
    // The socket also drops when its token expires, which is no outage.
    if (event.online) catchUp();
    else void probeServer();
  } else if (event.type === 'workspaceChanged') {
    forgetSubjects(event.payload.removed);
    refreshDataSoon(event.payload);
  } else if (event.type === 'pipelineStatusUpdate') {
    const isNews = !usePipelines.getState().updates[event.payload.pipelineId];
    receiveUpdate(event.payload);
    const subjectIds = [event.payload.riskSubjectId];
    if (!isRunning(event.payload.status)) refreshDataSoon({ topics: CHANGED_BY_A_RUN, subjectIds });
    else if (isNews) refreshDataSoon({ topics: ['runs'], subjectIds });
  }
}

function watchConnection(): void {
  let probing: ReturnType<typeof setInterval> | undefined;
  useConnection.subscribe(({ online }) => {
    clearInterval(probing);
    if (online) catchUp();
    else probing = setInterval(probeServer, PROBE_EVERY_MS);
  });
}

let connected = false;

/** Ties the stores to the shell, once, before the first render. */
export function connectHost(host: Host): void {
  if (connected) return;
  connected = true;
  setHost(host);
  followTheme(document.documentElement);
  watchConnection();
  useSession.subscribe(({ user }, previous) => {
    if (previous.user && previous.user.id !== user?.id) forgetUser();
  });
  host.session.subscribe(applySession);
  host.onRealtime(receive);
  host.session.restore().then(applySession, () => {
    setOnline(false);
    applySession(useSession.getState());
  });
}
