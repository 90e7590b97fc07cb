import { call } from './api.ts';

/** Some clients, or with `all` every one. */
export type Affected = readonly string[] | 'all';

/** Evaluates again, from stored data, those of them whose standing is outdated. */
export async function refreshStandings(affected: Affected): Promise<void> {
  if (affected.length > 0)
    await call('refreshOutdated', { body: affected === 'all' ? {} : { riskSubjectIds: [...affected] } });
}

/** After a change made on a screen. If it fails the change still stands, and its clients stay marked as outdated. */
export const reevaluate = (affected: Affected): Promise<void> => refreshStandings(affected).catch(() => undefined);
