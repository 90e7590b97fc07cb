import { z } from 'zod';
import { calendarDate, count, instant } from './scalars.ts';

export const monitoring = z.enum(['off', 'daily', 'weekly']);

/** GET /api/settings; PATCH (admin) takes `workspaceUpdate`. */
export const workspaceSettings = z.object({
  onlineSources: z.boolean(),
  /** The operator fixed it with SERENO_SOURCES. */
  onlineSourcesFixed: z.boolean(),
  monitoring,
  lastMonitoredAt: instant.nullable(),
  /** In Santiago. With `due`, a turn is owed, and runs within a minute, before that one. Null while it is off. */
  nextMonitoring: z.object({ due: z.boolean(), date: calendarDate, time: z.string() }).nullable(),
});

export const workspaceUpdate = workspaceSettings.pick({ onlineSources: true, monitoring: true }).partial();

export const quota = z.enum(['riskSubjects', 'members', 'pipelinesPerMonth']);

/** A null limit is unlimited. */
export const plan = z.object({ id: z.string(), name: z.string(), limits: z.record(quota, count.nullable()) });

/** GET /api/subscriptions/plans */
export const planList = z.object({ plans: z.array(plan), current: z.string() });

/** GET /api/subscriptions/usage */
export const usage = z.object({ plan, used: z.record(quota, count) });

export type Monitoring = z.infer<typeof monitoring>;
export type WorkspaceSettings = z.infer<typeof workspaceSettings>;
export type WorkspaceUpdate = z.infer<typeof workspaceUpdate>;
export type Quota = z.infer<typeof quota>;
export type Plan = z.infer<typeof plan>;
export type PlanList = z.infer<typeof planList>;
export type Usage = z.infer<typeof usage>;
