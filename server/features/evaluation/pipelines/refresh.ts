import { inArray, type SQL } from 'drizzle-orm';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { keepsCutOff } from '../../../../lib/domain/outdated.ts';
import { today } from '../../../infra/clock.ts';
import { type Db, inWorkspace, isUuid } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { pipelines } from '../../../infra/database/schema/runs.ts';
import type { Standing } from '../../../infra/database/schema/standings.ts';
import type { Actor } from '../../../infra/http/api.ts';
import type { Services } from '../../../infra/services.ts';
import { outdatedReasons, selectClients, subjectNotFound, viewCondition } from '../../clients/index.ts';
import { RUNS_PER_STATEMENT } from './batches.ts';
import { openRuns } from './start.ts';
import type { Run } from './store.ts';
import { announce } from './transitions.ts';

function cutOffOf(standing: Standing): CalendarDate {
  const { asOf } = standing;
  return asOf && asOf < today() && keepsCutOff(outdatedReasons(standing, today())) ? asOf : today();
}

/** Starts a run on stored data for each of those clients that is outdated. Announce them after the commit. */
export async function openRefreshes(services: Services, tx: Db, actor: Actor, which?: SQL): Promise<Run[]> {
  const outdated = await selectClients(tx)
    .where(inWorkspace(riskSubjects, actor.workspaceId, which, viewCondition('outdated')))
    .orderBy(riskSubjects.id)
    .for('no key update', { of: riskSubjects });
  const cutOffs = outdated.map(({ standing }) => cutOffOf(standing));
  const created: Run[] = [];
  for (const asOf of new Set(cutOffs)) {
    const subjects = outdated.filter((_, index) => cutOffs[index] === asOf).map(({ subject }) => subject);
    for (let from = 0; from < subjects.length; from += RUNS_PER_STATEMENT) {
      const options = { asOf, storedOnly: true, background: outdated.length > 1 };
      const opened = await openRuns(services, tx, actor, subjects.slice(from, from + RUNS_PER_STATEMENT), options);
      const busy = opened.alreadyUnderWay.map(({ id }) => id);
      await tx.update(pipelines).set({ runAgain: true }).where(inArray(pipelines.id, busy));
      created.push(...opened.created);
    }
  }
  return created;
}

export async function refreshOutdated(services: Services, actor: Actor, ids?: readonly string[]): Promise<number> {
  const which = ids && inArray(riskSubjects.id, ids.filter(isUuid));
  if (which && (await services.db.$count(riskSubjects, inWorkspace(riskSubjects, actor.workspaceId, which))) === 0)
    throw subjectNotFound();
  const created = await services.db.transaction((tx) => openRefreshes(services, tx, actor, which));
  for (const run of created) announce(services.events, run);
  return created.length;
}
