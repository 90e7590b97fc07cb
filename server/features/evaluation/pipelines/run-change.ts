import { eq } from 'drizzle-orm';
import type { Assessment } from '../../../../lib/contracts/assessment.ts';
import { formatCount } from '../../../../lib/domain/pesos.ts';
import type { RiskLevel } from '../../../../lib/domain/risk-level.ts';
import type { Db } from '../../../infra/database/database.ts';
import { assessments, pipelines, type RunChange, storedUnder } from '../../../infra/database/schema/runs.ts';
import type { Standing } from '../../../infra/database/schema/standings.ts';
import { findingMarks } from '../assessments/store.ts';
import { hasResult, type Run, runBefore } from './store.ts';

async function marksOf(db: Db, pipelineId: string | null | undefined) {
  if (!pipelineId) return undefined;
  const [marks] = await db
    .select({ findings: assessments.findings, tax: assessments.determinedTax })
    .from(assessments)
    .where(eq(assessments.pipelineId, storedUnder(pipelineId)));
  return marks;
}

/** A run that nobody asked for leaves new what the last one asked for had found. */
export async function unseenFindings(db: Db, run: Run, assessment: Assessment): Promise<number> {
  const open = findingMarks(assessment).filter(({ state }) => state === 'open');
  const asked = open.length > 0 ? await runBefore(db, run, hasResult, eq(pipelines.storedOnly, false)) : undefined;
  const earlier = await marksOf(db, asked && (await runBefore(db, asked, hasResult))?.id);
  const known = new Set(earlier?.findings.map(({ key }) => key));
  return open.filter(({ key }) => !known.has(key)).length;
}

export async function changeSince(
  db: Db,
  previous: Standing,
  now: Assessment,
): Promise<Omit<RunChange, 'sourceBroke'>> {
  const earlier = await marksOf(db, previous.assessedPipelineId);
  const before = earlier?.findings ?? [];
  const after = findingMarks(now);
  const knownIds = new Set(before.map(({ id }) => id));
  const knownKeys = new Set(before.map(({ key }) => key));
  const remainingKeys = new Set(after.map(({ key }) => key));
  const open = after.filter(({ state }) => state === 'open');
  const idsIn = (state: string) => new Set(before.filter((mark) => mark.state === state).map(({ id }) => id));
  const [wasOpen, wasSettled] = [idsIn('open'), idsIn('settled')];
  const stayed = now.findings.filter(({ id }) => wasOpen.has(id));
  return {
    previous: earlier
      ? { level: previous.level, exposure: previous.exposure, periodsReconciled: previous.periodsReconciled }
      : null,
    new: open.filter(({ key }) => !knownKeys.has(key)).length,
    changed: open.filter(({ id, key }) => knownKeys.has(key) && !knownIds.has(id)).length,
    resolved: before.filter(({ key, state }) => state === 'open' && !remainingKeys.has(key)).length,
    explained: stayed.filter(({ explained }) => explained).length,
    prescribed: stayed.filter(({ explained, prescribed }) => prescribed && !explained).length,
    reopened: open.filter(({ id }) => wasSettled.has(id)).length,
    newSignals: after.filter(({ key, state }) => state === 'signal' && !knownKeys.has(key)).length,
    taxChanged: earlier !== undefined && earlier.tax !== now.exposure.overall.determined.tax,
  };
}

/** What differs, in Spanish; empty when nothing does. Interest that grows, and a level that it tips, are no change. */
export function describeChange(change: RunChange, level: RiskLevel): string[] {
  const counted: [count: number, singular: string, plural: string][] = [
    [change.new, 'hallazgo nuevo', 'hallazgos nuevos'],
    [change.changed, 'hallazgo que cambió', 'hallazgos que cambiaron'],
    [change.resolved, 'hallazgo que ya no aparece', 'hallazgos que ya no aparecen'],
    [change.explained, 'hallazgo explicado', 'hallazgos explicados'],
    [change.prescribed, 'hallazgo que prescribió', 'hallazgos que prescribieron'],
    [change.reopened, 'hallazgo que vuelve a contar', 'hallazgos que vuelven a contar'],
    [change.newSignals, 'señal nueva', 'señales nuevas'],
  ];
  const parts = counted.filter(([count]) => count > 0).map((entry) => formatCount(...entry));
  if (parts.length > 0) return parts;
  if (change.taxChanged) return ['cambió el impuesto determinado'];
  const { previous } = change;
  const wasKnown = previous !== null && previous.level !== 'unknown';
  // Its level only awaited the end of its first sync, which is no news.
  if (!wasKnown && previous?.periodsReconciled) return [];
  if (wasKnown === (level !== 'unknown')) return [];
  return [wasKnown ? 'ya no hay datos para determinar su nivel' : 'ya hay datos para determinar su nivel'];
}
