import type { SourceReport } from '../../../../lib/contracts/assessment.ts';
import type { Progress } from '../../../../lib/contracts/pipeline.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import { FAILURE_MESSAGES } from '../../../../lib/sii/failure.ts';
import { now } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { asRefusal } from '../../../infra/failures.ts';
import type { Actor } from '../../../infra/http/api.ts';
import type { Services } from '../../../infra/services.ts';
import type { Settings } from '../../../infra/settings.ts';
import { onlineSourcesEnabled } from '../../accounts/index.ts';
import type { SubjectRow } from '../../clients/index.ts';
import { describeHold } from './hold.ts';

export interface SourceContext {
  services: Services;
  subject: SubjectRow;
  /** A null `userId` is the monitoring schedule. */
  actor: Actor;
  asOf: CalendarDate;
  /** One of many, which nobody waits for alone. */
  background?: boolean;
  signal: AbortSignal;
  onProgress(progress: Progress): void | Promise<void>;
}

export const report = (
  source: string,
  outcome: SourceReport['outcome'],
  message: string,
  at = now(),
): SourceReport => ({ source, outcome, at: at.toISOString(), message });

/** Whether a run for this subject may contact anything. */
export const willFetch = async (db: Db, settings: Settings, subject: SubjectRow): Promise<boolean> =>
  !subject.sample && (await onlineSourcesEnabled(db, settings, subject.workspaceId));

/** Why nothing may be contacted, if so. */
export async function whyOffline({ services, subject }: SourceContext): Promise<string | null> {
  if (await willFetch(services.db, services.settings, subject)) return null;
  return subject.sample
    ? 'Los contribuyentes de ejemplo nunca se consultan en línea.'
    : 'No se consultó al SII: las fuentes en línea están desactivadas.';
}

/** Adds to a message about the SII's limit when asking may resume. */
export async function withResumeTime(db: Db, workspaceId: string, message: string): Promise<string> {
  const { throttled } = FAILURE_MESSAGES;
  const held = message.includes(throttled) && (await describeHold(db, workspaceId));
  return held ? message.replace(throttled, `${throttled} ${held}`) : message;
}

/** Turns any fault into a report, so that a run goes on with the data that it has. Only an abort throws. */
export async function reporting(
  { services, subject, signal }: SourceContext,
  source: string,
  fetch: () => Promise<SourceReport[]>,
): Promise<SourceReport[]> {
  try {
    const reports = await fetch();
    for (const one of reports) one.message = await withResumeTime(services.db, subject.workspaceId, one.message);
    return reports;
  } catch (error) {
    signal.throwIfAborted();
    services.log.error({ err: error, source }, 'a source failed unexpectedly');
    const cause = asRefusal(error)?.message ?? 'Sereno tuvo un error interno al consultar al SII. Inténtalo de nuevo.';
    return [report(source, 'failed', cause)];
  }
}
