import type { Db } from '../../../infra/database/database.ts';
import type { Queue } from '../../../infra/queue.ts';
import type { Run } from './store.ts';

/** Each is a queue of its own, so that no run waits behind a sync that it has nothing to do with. */
export const Lane = {
  /** The engine, and the whole of a run that fetches nothing. */
  Assess: 'pipeline-assess',
  Fetch: 'pipeline-fetch',
  FetchInBackground: 'pipeline-fetch-background',
} as const;

export type Lane = (typeof Lane)[keyof typeof Lane];

/** A job whose `background` is no longer its run's has been overtaken by a more urgent one, and does nothing. */
export interface RunTicket {
  pipelineId: string;
  workspaceId: string;
  background: boolean;
}

export const fetchLane = (background: boolean): Lane => (background ? Lane.FetchInBackground : Lane.Fetch);

export async function enqueue(queue: Queue, tx: Db, lane: Lane, runs: readonly Run[]): Promise<void> {
  for (const background of [false, true]) {
    const tickets = runs
      .filter((run) => run.background === background)
      .map(({ id, workspaceId }): RunTicket => ({ pipelineId: id, workspaceId, background }));
    if (tickets.length > 0) await queue.send(tx, { name: lane }, tickets, { priority: background ? 0 : 1 });
  }
}
