import type { SourceReport } from '../../../lib/contracts/assessment.ts';
import type { Progress } from '../../../lib/contracts/pipeline.ts';
import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import type { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import type { Actor } from '../../infra/http/api.ts';
import type { Services } from '../../infra/services.ts';

export type Subject = typeof riskSubjects.$inferSelect;

export interface SourceContext {
  services: Services;
  subject: Subject;
  /** A null `userId` is the monitoring schedule. */
  actor: Actor;
  asOf: CalendarDate;
  signal: AbortSignal;
  onProgress(progress: Progress): void | Promise<void>;
}

export const report = (source: string, outcome: SourceReport['outcome'], message: string, at = new Date()) => ({
  source,
  outcome,
  at: at.toISOString(),
  message,
});
