import { eq, sql } from 'drizzle-orm';
import type { Plan, Quota } from '../../../../lib/contracts/workspace.ts';
import { formatInteger } from '../../../../lib/domain/pesos.ts';
import { SANTIAGO } from '../../../../lib/domain/santiago-time.ts';
import { now } from '../../../infra/clock.ts';
import { type Db, inWorkspace, lockInTransaction } from '../../../infra/database/database.ts';
import { users } from '../../../infra/database/schema/identity.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import type { Routes } from '../../../infra/feature.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Settings } from '../../../infra/settings.ts';

const QUOTA_WORDS: Record<Quota, string> = {
  riskSubjects: 'contribuyentes',
  members: 'integrantes',
  pipelinesPerMonth: 'evaluaciones al mes',
};

/** The sample portfolio counts for nothing, as do the runs that follow a change by themselves. */
async function countUsed(db: Db, workspaceId: string, quota: Quota): Promise<number> {
  if (quota === 'members') return db.$count(users, inWorkspace(users, workspaceId));
  const realSubjects = inWorkspace(riskSubjects, workspaceId, eq(riskSubjects.sample, false));
  if (quota === 'riskSubjects') return db.$count(riskSubjects, realSubjects);
  return db.$count(
    sql`pipelines join ${riskSubjects} on ${riskSubjects.id} = pipelines.risk_subject_id`,
    sql`${realSubjects} and (pipelines.what_if or not pipelines.stored_only) and pipelines.created_at >= date_trunc('month', ${now().toISOString()}::timestamptz, ${SANTIAGO})`,
  );
}

/** Call it in the transaction that adds, before adding. */
export async function assertWithinQuota(
  tx: Db,
  settings: Settings,
  workspaceId: string,
  quota: Quota,
  adding = 1,
): Promise<void> {
  const limit = settings.limits[quota];
  if (limit === null || adding === 0) return;
  await lockInTransaction(tx, `quota ${quota} ${workspaceId}`);
  const used = await countUsed(tx, workspaceId, quota);
  if (used + adding <= limit) return;
  throw new Refusal(
    403,
    'quota-exceeded',
    `Tu plan permite hasta ${formatInteger(limit)} ${QUOTA_WORDS[quota]}, y ya llevas ${formatInteger(used)}. Pide a quien opera el servidor que amplíe el límite.`,
  );
}

function configuredPlan({ limits, planName }: Settings): Plan {
  const unlimited = Object.values(limits).every((limit) => limit === null);
  return {
    id: unlimited ? 'unlimited' : 'limited',
    name: planName ?? (unlimited ? 'Sin límites' : 'Con límites'),
    limits,
  };
}

export const planRoutes: Routes = ({ db, settings }) => {
  const plan = configuredPlan(settings);

  return {
    listPlans: () => ({
      plans: [plan],
      current: plan.id,
    }),

    getUsage: async ({ user }) => ({
      plan,
      used: {
        riskSubjects: await countUsed(db, user.workspaceId, 'riskSubjects'),
        members: await countUsed(db, user.workspaceId, 'members'),
        pipelinesPerMonth: await countUsed(db, user.workspaceId, 'pipelinesPerMonth'),
      },
    }),
  };
};
