import { eq, inArray } from 'drizzle-orm';
import type { LockStrength } from 'drizzle-orm/pg-core';
import type { RiskSubject } from '../../../../lib/contracts/risk-subject.ts';
import { formatRut } from '../../../../lib/domain/rut.ts';
import type { TaxpayerProfile } from '../../../../lib/domain/taxpayer-profile.ts';
import * as clock from '../../../infra/clock.ts';
import { type Db, hasId, inWorkspace, isUuid } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import type { Actor } from '../../../infra/http/api.ts';
import { notFound } from '../../../infra/refusal.ts';
import type { Parties } from '../../../reports/client/letter.ts';
import { loadFirm } from '../../accounts/index.ts';
import { f29Of, filingOf } from '../standings/filing.ts';
import { assessmentSummaryOf, type Client, coveredOf, loadStanding, lockSubjects } from '../standings/read.ts';

export type SubjectRow = typeof riskSubjects.$inferSelect;

export const subjectNotFound = () => notFound('No se encontró el contribuyente.');

export async function requireSubject(db: Db, workspaceId: string, id: string): Promise<SubjectRow> {
  const [row] = await db
    .select()
    .from(riskSubjects)
    .where(inWorkspace(riskSubjects, workspaceId, hasId(riskSubjects.id, id)));
  if (!row) throw subjectNotFound();
  return row;
}

/** Holds off the taxpayer's deletion, and other changes to it, until the transaction ends. */
export async function lockSubject(tx: Db, id: string, lock: LockStrength = 'no key update'): Promise<void> {
  const held = await tx.select({ id: riskSubjects.id }).from(riskSubjects).where(eq(riskSubjects.id, id)).for(lock);
  if (held.length === 0) throw subjectNotFound();
}

/** A 404 unless all of them are this workspace's. */
export async function lockChosen(tx: Db, workspaceId: string, ids: readonly string[]): Promise<SubjectRow[]> {
  const wanted = [...new Set(ids.map((id) => id.toLowerCase()))];
  const chosen = inArray(riskSubjects.id, wanted.filter(isUuid));
  const found = await lockSubjects(tx, inWorkspace(riskSubjects, workspaceId, chosen));
  if (found.length < wanted.length) throw subjectNotFound();
  return found;
}

/** A transaction that holds off the subject's deletion, for rows that refer to it. */
export const whileSubjectExists = (db: Db, id: string, write: (tx: Db) => Promise<unknown>): Promise<void> =>
  db.transaction(async (tx) => {
    await lockSubject(tx, id, 'key share');
    await write(tx);
  });

export const displayName = (row: Pick<SubjectRow, 'name' | 'rut'>): string => row.name ?? formatRut(row.rut);

/** `Viña Ñirre SpA (76.900.101-8)`, for messages and the audit log. */
export const nameWithRut = (row: Pick<SubjectRow, 'name' | 'rut'>): string =>
  row.name ? `${row.name} (${formatRut(row.rut)})` : formatRut(row.rut);

export const PROFILE_FIELDS = [
  'name',
  'riskSubjectType',
  'segment',
  'activityType',
  'primaryOffice',
  'startOfActivities',
  'endOfActivities',
  'day20',
  'regime',
  'paysNoPpm',
  'category',
  'issuesNoReceipts',
] as const satisfies (keyof TaxpayerProfile)[];

export type ProfileField = (typeof PROFILE_FIELDS)[number];

export const pick = (profile: Partial<TaxpayerProfile>, fields: readonly ProfileField[]): Partial<TaxpayerProfile> =>
  Object.fromEntries(fields.map((field) => [field, profile[field]]));

export const profileOf = (row: SubjectRow): TaxpayerProfile => pick(row, PROFILE_FIELDS) as TaxpayerProfile;

export function toRiskSubject(client: Client): RiskSubject {
  const { subject: row, standing } = client;
  const today = clock.today();
  return {
    ...profileOf(row),
    id: row.id,
    name: displayName(row),
    rut: row.rut,

    createdAt: row.createdAt.toISOString(),
    status: standing.status,
    latestPipelineId: standing.latestPipelineId,

    ownerId: row.ownerId,
    contactName: row.contactName,
    contactEmail: row.contactEmail,
    contactPhone: row.contactPhone,
    sample: row.sample,
    credentials: {
      state: row.credentialState,
      message: row.credentialMessage,
      updatedAt: row.credentialUpdatedAt?.toISOString() ?? null,
    },
    assessment: assessmentSummaryOf(standing, today),
    sourceFailure: standing.sourceFailure,
    filing: filingOf(standing, row, today),
    covered: coveredOf(client, today),
    f29: f29Of(standing, row, today),
    dataUpdatedAt: standing.dataUpdatedAt?.toISOString() ?? null,
  };
}

export const describeSubject = async (db: Db, subject: SubjectRow): Promise<RiskSubject> =>
  toRiskSubject({ subject, standing: await loadStanding(db, subject.id) });

export async function partiesOf(db: Db, sender: Actor, subject: SubjectRow): Promise<Parties> {
  const { sample, contactName, contactEmail, contactPhone } = subject;
  const { name: firmName } = await loadFirm(db, sender.workspaceId);
  return {
    taxpayer: displayName(subject),
    sample,
    contactName,
    contactEmail,
    contactPhone,
    sender: sender.name,
    firmName,
  };
}
