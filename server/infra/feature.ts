import type { Handlers } from './http/api.ts';
import type { Job } from './queue.ts';
import type { Services } from './services.ts';

export type Routes = (services: Services) => Handlers;

/** What a feature's index hands to `server/features/all.ts`. */
export interface Feature {
  routes: Routes[];
  jobs?: Job[];
  /** Finishes at each start, before any request or job, what a migration could not do in SQL. */
  upgrade?(services: Services): Promise<void>;
}
