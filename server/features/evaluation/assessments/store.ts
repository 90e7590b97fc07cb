import { and, asc, between, desc, eq, inArray, type SQL, sql } from 'drizzle-orm';
import type { Assessment, AssessmentChanges } from '../../../../lib/contracts/assessment.ts';
import type {
  EvidencePage,
  Finding,
  FindingsPage,
  FindingsQuery,
  FindingsRequest,
} from '../../../../lib/contracts/finding.ts';
import type { ChangedInput } from '../../../../lib/domain/outdated.ts';
import { cpuModule } from '../../../infra/cpu/pool.ts';
import type { Db } from '../../../infra/database/database.ts';
import {
  assessments,
  evidenceChunks,
  type FindingMark,
  pipelines,
  repeatedAssessments,
  storedUnder,
} from '../../../infra/database/schema/runs.ts';
import { notFound } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import {
  ASSESSMENT_FORMAT,
  chunkSpan,
  type PackedAssessment,
  type StoredAssessment,
  unpackAssessment,
} from '../../../tax/stored/assessment.ts';
import type { Base, EngineResult } from './tasks.ts';

export const engineTasks = cpuModule<typeof import('./tasks.ts')>(new URL('./tasks.js', import.meta.url));

const CHUNKS_PER_INSERT = 50;

function stateOf(finding: Finding): FindingMark['state'] {
  if (finding.explained || finding.prescribed) return 'settled';
  return finding.class === 'signal' ? 'signal' : 'open';
}

export const findingMarks = ({ findings }: Assessment): FindingMark[] =>
  findings.map((finding) => ({ id: finding.id, key: finding.key, state: stateOf(finding) }));

export async function saveAssessment(tx: Db, pipelineId: string, { assessment, stored }: EngineResult): Promise<void> {
  if ('baseId' in stored) return void (await tx.insert(repeatedAssessments).values({ pipelineId, ...stored }));
  await tx.insert(assessments).values({
    pipelineId,
    format: ASSESSMENT_FORMAT,
    body: stored.body,
    findings: findingMarks(assessment),
    determinedTax: assessment.exposure.overall.determined.tax,
    months: assessment.months,
    substance: stored.substance,
  });
  for (let from = 0; from < stored.chunks.length; from += CHUNKS_PER_INSERT)
    await tx
      .insert(evidenceChunks)
      .values(stored.chunks.slice(from, from + CHUNKS_PER_INSERT).map((chunk) => ({ ...chunk, pipelineId })));
}

export async function loadBase(db: Db, subjectId: string): Promise<Base | undefined> {
  const [base] = await db
    .select({ id: assessments.pipelineId, body: assessments.body, substance: assessments.substance })
    .from(assessments)
    .innerJoin(pipelines, eq(pipelines.id, assessments.pipelineId))
    .where(and(eq(pipelines.riskSubjectId, subjectId), eq(pipelines.whatIf, false)))
    .orderBy(desc(pipelines.sequence))
    .limit(1);
  return base;
}

async function loadBodies(db: Db, pipelineIds: string[]): Promise<Map<string, PackedAssessment>> {
  if (pipelineIds.length === 0) return new Map();
  const rows = await db
    .select({ id: pipelines.id, body: assessments.body, patch: repeatedAssessments.patch })
    .from(pipelines)
    .leftJoin(repeatedAssessments, eq(repeatedAssessments.pipelineId, pipelines.id))
    .innerJoin(assessments, eq(assessments.pipelineId, sql`coalesce(${repeatedAssessments.baseId}, ${pipelines.id})`))
    .where(inArray(pipelines.id, pipelineIds));
  return new Map(rows.map(({ id, ...packed }) => [id, packed]));
}

/** By pipeline id. The caller has checked that the runs are its workspace's. */
export async function loadAssessments(db: Db, pipelineIds: string[]): Promise<Map<string, Assessment>> {
  return new Map(Array.from(await loadBodies(db, pipelineIds), ([id, packed]) => [id, unpackAssessment(packed)]));
}

/** Still packed, for `openAssessment` on the CPU pool. All of its evidence, unless `chunksWhere` narrows it. */
export async function loadStoredAssessment(
  db: Db,
  pipelineId: string,
  chunksWhere?: SQL,
): Promise<StoredAssessment | null> {
  const packed = (await loadBodies(db, [pipelineId])).get(pipelineId);
  if (!packed) return null;
  const chunks = await db
    .select({ findingId: evidenceChunks.findingId, position: evidenceChunks.position, body: evidenceChunks.body })
    .from(evidenceChunks)
    .where(and(eq(evidenceChunks.pipelineId, storedUnder(pipelineId)), chunksWhere))
    .orderBy(asc(evidenceChunks.position));
  return { ...packed, chunks };
}

export async function loadEvidencePage(
  { db, cpu }: Services,
  pipelineId: string,
  findingId: string,
  { page, limit }: { page: number; limit: number },
): Promise<EvidencePage | null> {
  const [first, last] = chunkSpan((page - 1) * limit, limit);
  const wanted = and(eq(evidenceChunks.findingId, findingId), between(evidenceChunks.position, first, last));
  const stored = await loadStoredAssessment(db, pipelineId, wanted);
  return stored && cpu.run(engineTasks, 'evidencePageOf', { stored, findingId, page, limit });
}

export async function loadFindings(
  { db, cpu }: Services,
  pipelineId: string,
  wanted: FindingsQuery | FindingsRequest,
): Promise<FindingsPage> {
  const stored = await loadStoredAssessment(db, pipelineId, sql`false`);
  if (!stored) throw notFound('Esa evaluación no tiene un resultado.');
  return cpu.run(engineTasks, 'findingsOf', { stored, wanted });
}

export async function compareRuns(
  { db, cpu }: Services,
  earlierId: string,
  laterId: string,
  known: ChangedInput[],
): Promise<AssessmentChanges | null> {
  const bodies = await loadBodies(db, [earlierId, laterId]);
  const [earlier, later] = [bodies.get(earlierId), bodies.get(laterId)];
  return earlier && later ? cpu.run(engineTasks, 'compareStored', { earlier, later, known }) : null;
}
