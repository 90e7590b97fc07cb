import { and, eq, gt } from 'drizzle-orm';
import type { Finding } from '../../../../lib/contracts/finding.ts';
import type { FollowUpChange } from '../../../../lib/contracts/follow-up.ts';
import { formatDate } from '../../../../lib/domain/calendar-date.ts';
import { FOLLOW_UP_LABELS } from '../../../../lib/domain/finding-labels.ts';
import { isOpen } from '../../../../lib/domain/open-finding.ts';
import { ago, today } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { followUpEntries, followUps } from '../../../infra/database/schema/closing.ts';
import type { Routes } from '../../../infra/feature.ts';
import type { Actor } from '../../../infra/http/api.ts';
import { notFound, Refusal, refuseUnseen } from '../../../infra/refusal.ts';
import { findingMessage } from '../../../reports/client/finding-message.ts';
import { letter } from '../../../reports/client/letter.ts';
import { requireMember } from '../../accounts/index.ts';
import {
  loadStanding,
  lockSubject,
  markChanged,
  partiesOf,
  requireSubject,
  type SubjectRow,
} from '../../clients/index.ts';
import { loadAssessments } from '../assessments/store.ts';
import { planNow } from '../corrections/routes.ts';
import { loadFollowUps, loadOwnFollowUps } from './store.ts';

/** A finding of the taxpayer's latest assessment, with that assessment. */
async function requireFinding(db: Db, subject: SubjectRow, key: string) {
  const pipelineId = (await loadStanding(db, subject.id)).assessedPipelineId;
  const assessment = pipelineId ? (await loadAssessments(db, [pipelineId])).get(pipelineId) : undefined;
  const finding = assessment?.findings.find((each) => each.key === key);
  if (!assessment || !finding) throw notFound('Ese hallazgo no está en la última evaluación de este contribuyente.');
  return { assessment, finding };
}

async function open(tx: Db, riskSubjectId: string, finding: Finding) {
  if (!isOpen(finding))
    throw new Refusal(409, 'settled', 'Este hallazgo está explicado o prescrito, así que no necesita seguimiento.');
  const { key: findingKey, rule, title, period } = finding;
  const [row] = await tx.insert(followUps).values({ riskSubjectId, findingKey, rule, title, period }).returning();
  return row as typeof followUps.$inferSelect;
}

const FIELD_NAMES = { state: 'el estado', ownerId: 'el responsable', dueOn: 'la fecha límite' };

const REPEATED_WITHIN_MS = 10 * 60_000;

/** A double click, or a request sent again, adds no second note. */
async function justNoted(tx: Db, followUp: string, { name }: Actor, note: string): Promise<boolean> {
  const { followUpId, text, createdBy, createdAt } = followUpEntries;
  const same = and(eq(followUpId, followUp), eq(text, note), eq(createdBy, name));
  return (await tx.$count(followUpEntries, and(same, gt(createdAt, ago(REPEATED_WITHIN_MS))))) > 0;
}

/** Every change leaves an entry, so that what a colleague set a moment before can still be read. */
async function changeFollowUp(tx: Db, actor: Actor, subjectId: string, { key, set, seen, note }: FollowUpChange) {
  const owner = set.ownerId ? await requireMember(tx, actor.workspaceId, set.ownerId) : null;
  // A run ends under this same lock, so none can resolve the finding unseen.
  await lockSubject(tx, subjectId);
  const subject = await requireSubject(tx, actor.workspaceId, subjectId);
  const [known] = await tx
    .select()
    .from(followUps)
    .where(and(eq(followUps.riskSubjectId, subject.id), eq(followUps.findingKey, key)));
  const row = known ?? (await open(tx, subject.id, (await requireFinding(tx, subject, key)).finding));

  refuseUnseen(row, set, seen, (field) => `Alguien acaba de cambiar ${FIELD_NAMES[field]} de este seguimiento`);
  const { state = row.state, ownerId = row.ownerId, dueOn = row.dueOn } = set;
  const changes = [
    state !== row.state && `Estado: ${FOLLOW_UP_LABELS[state].toLowerCase()}.`,
    ownerId !== row.ownerId && (owner ? `Responsable: ${owner.name}.` : 'Sin responsable.'),
    dueOn !== row.dueOn && (dueOn ? `Fecha límite: ${formatDate(dueOn)}.` : 'Sin fecha límite.'),
  ].filter(Boolean);
  const entries = [
    { isNote: false, text: changes.join(' ') },
    { isNote: true, text: note && !(await justNoted(tx, row.id, actor, note)) ? note : '' },
  ].filter(({ text }) => text);
  if (entries.length === 0) return;
  await tx.update(followUps).set({ state, ownerId, dueOn }).where(eq(followUps.id, row.id));
  await markChanged(tx, subject.id);
  await tx
    .insert(followUpEntries)
    .values(entries.map((entry) => ({ ...entry, followUpId: row.id, createdBy: actor.name })));
}

export const followUpRoutes: Routes = ({ db, cpu }) => ({
  listOwnFollowUps: async ({ user }) => ({ followUps: await loadOwnFollowUps(db, user) }),

  async listFollowUps({ user, params }) {
    const subject = await requireSubject(db, user.workspaceId, params.id);
    return { followUps: await loadFollowUps(db, subject.id) };
  },

  async changeFollowUp({ user, params, body }) {
    const subject = await requireSubject(db, user.workspaceId, params.id);
    await db.transaction((tx) => changeFollowUp(tx, user, subject.id, body));
    return { followUps: await loadFollowUps(db, subject.id) };
  },

  async getFindingMessage({ user, params, query: { key } }) {
    const subject = await requireSubject(db, user.workspaceId, params.id);
    const found = await requireFinding(db, subject, key);
    const dueOn = (await loadFollowUps(db, subject.id)).find((followUp) => followUp.key === key)?.dueOn;
    const parties = await partiesOf(db, user, subject);
    const by = dueOn && dueOn >= today() ? dueOn : null;
    const plan = await planNow({ db, cpu }, subject);
    return letter(parties, findingMessage({ ...found, plan, taxpayer: parties.taxpayer, by }));
  },
});
