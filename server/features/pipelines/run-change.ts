import { eq } from 'drizzle-orm';
import type { Assessment } from '../../../lib/contracts/assessment.ts';
import type { AssessmentSummary } from '../../../lib/contracts/risk-subject.ts';
import { formatCount } from '../../../lib/domain/pesos.ts';
import type { RiskLevel } from '../../../lib/domain/risk-level.ts';
import type { Db } from '../../infra/database/database.ts';
import { assessments, type RunChange } from '../../infra/database/schema/runs.ts';
import { findingMarks } from '../assessments/index.ts';

export async function changeSince(
  db: Db,
  previous: AssessmentSummary | null,
  now: Assessment,
): Promise<Omit<RunChange, 'sourceBroke'>> {
  const [earlier] = previous
    ? await db
        .select({ findings: assessments.findings, tax: assessments.determinedTax })
        .from(assessments)
        .where(eq(assessments.pipelineId, previous.pipelineId))
    : [];
  const before = earlier?.findings ?? [];
  const after = findingMarks(now);
  const knownIds = new Set(before.map(({ id }) => id));
  const knownKeys = new Set(before.map(({ key }) => key));
  const remainingKeys = new Set(after.map(({ key }) => key));
  const open = after.filter(({ state }) => state === 'open');
  return {
    previous: previous && {
      level: previous.level,
      exposure: previous.exposure,
      periodsReconciled: previous.periodsReconciled,
    },
    new: open.filter(({ key }) => !knownKeys.has(key)).length,
    changed: open.filter(({ id, key }) => knownKeys.has(key) && !knownIds.has(id)).length,
    resolved: before.filter(({ key, state }) => state === 'open' && !remainingKeys.has(key)).length,
    newSignals: after.filter(({ key, state }) => state === 'signal' && !knownKeys.has(key)).length,
    taxChanged: earlier !== undefined && earlier.tax !== now.exposure.determined.tax,
  };
}

/** What differs, in Spanish; empty when nothing does. Interest that grows, and a level that it tips, are no change. */
export function describeChange(change: RunChange, level: RiskLevel): string[] {
  const counted: [count: number, singular: string, plural: string][] = [
    [change.new, 'hallazgo nuevo', 'hallazgos nuevos'],
    [change.changed, 'hallazgo que cambió', 'hallazgos que cambiaron'],
    [change.resolved, 'hallazgo que ya no aparece', 'hallazgos que ya no aparecen'],
    [change.newSignals, 'señal nueva', 'señales nuevas'],
  ];
  const parts = counted.filter(([count]) => count > 0).map((entry) => formatCount(...entry));
  if (parts.length > 0) return parts;
  if (change.taxChanged) return ['cambió el impuesto determinado'];
  const wasKnown = change.previous !== null && change.previous.level !== 'unknown';
  if (wasKnown === (level !== 'unknown')) return [];
  return [wasKnown ? 'ya no hay datos para determinar su nivel' : 'ya hay datos para determinar su nivel'];
}
