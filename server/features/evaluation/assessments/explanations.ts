import { and, asc, eq, sql } from 'drizzle-orm';
import type { ExplanationList } from '../../../../lib/contracts/finding.ts';
import { now } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { explanations } from '../../../infra/database/schema/portfolio.ts';
import { assessments, pipelines } from '../../../infra/database/schema/runs.ts';
import type { Routes } from '../../../infra/feature.ts';
import { notFound, refuseUnseen } from '../../../infra/refusal.ts';
import { inputsChanged, lockSubject, requireSubject } from '../../clients/index.ts';

export async function loadExplanations(db: Db, riskSubjectId: string): Promise<ExplanationList['explanations']> {
  const rows = await db
    .select()
    .from(explanations)
    .where(eq(explanations.riskSubjectId, riskSubjectId))
    .orderBy(asc(explanations.createdAt));
  return rows.map(({ findingId, findingKey, note, createdBy, createdAt }) => ({
    findingId,
    findingKey,
    note,
    by: createdBy,
    at: createdAt.toISOString(),
  }));
}

/** Undefined unless one of the taxpayer's assessments has that finding. */
async function keyOfFinding(db: Db, riskSubjectId: string, findingId: string): Promise<string | undefined> {
  const hasFinding = sql`${assessments.findings} @> jsonb_build_array(jsonb_build_object('id', ${findingId}::text))`;
  const [run] = await db
    .select({ findings: assessments.findings })
    .from(pipelines)
    .innerJoin(assessments, eq(assessments.pipelineId, pipelines.id))
    .where(and(eq(pipelines.riskSubjectId, riskSubjectId), hasFinding))
    .limit(1);
  return run?.findings.find(({ id }) => id === findingId)?.key;
}

type Explained = ExplanationList['explanations'][number];

/** `change` is given the finding's explanation as it stands, and says whether it changed anything. */
const changeExplanation = (
  db: Db,
  riskSubjectId: string,
  findingId: string,
  change: (tx: Db, current: Explained | undefined) => Promise<boolean>,
) =>
  db.transaction(async (tx): Promise<ExplanationList> => {
    await lockSubject(tx, riskSubjectId);
    const current = (await loadExplanations(tx, riskSubjectId)).find((each) => each.findingId === findingId);
    if (await change(tx, current)) await inputsChanged(tx, riskSubjectId, 'explanations');
    return { explanations: await loadExplanations(tx, riskSubjectId) };
  });

const quoted = ({ by, note }: Explained) => `${by} acaba de explicar este hallazgo: «${note}»`;

export const explanationRoutes: Routes = ({ db }) => ({
  async listExplanations({ user, params }) {
    const subject = await requireSubject(db, user.workspaceId, params.id);
    return { explanations: await loadExplanations(db, subject.id) };
  },

  async explain({ user, params: { id, findingId }, body }) {
    const subject = await requireSubject(db, user.workspaceId, id);
    const findingKey = await keyOfFinding(db, subject.id, findingId);
    if (!findingKey) throw notFound('Ese hallazgo no está en ninguna evaluación de este contribuyente.');
    const explanation = { findingKey, note: body.note, createdBy: user.name, createdAt: now() };
    return changeExplanation(db, subject.id, findingId, async (tx, current) => {
      if (current?.note === body.note) return false;
      const seen = body.seen ?? (current?.by === user.name ? current : { note: null });
      if (current) refuseUnseen(current, { note: body.note }, seen, () => quoted(current));
      await tx
        .insert(explanations)
        .values({ riskSubjectId: subject.id, findingId, ...explanation })
        .onConflictDoUpdate({ target: [explanations.riskSubjectId, explanations.findingId], set: explanation });
      return true;
    });
  },

  async withdrawExplanation({ user, params: { id, findingId }, query }) {
    const subject = await requireSubject(db, user.workspaceId, id);
    return changeExplanation(db, subject.id, findingId, async (tx, current) => {
      if (!current) return false;
      refuseUnseen(current, { at: null }, { at: query.seenAt }, () => quoted(current));
      await tx
        .delete(explanations)
        .where(and(eq(explanations.riskSubjectId, subject.id), eq(explanations.findingId, findingId)));
      return true;
    });
  },
});
