import { eq } from 'drizzle-orm';
import type { UpdateSubjectRequest } from '../../../../lib/contracts/risk-subject.ts';
import { searchKey } from '../../../../lib/domain/search-key.ts';
import { learnedProfile, type TaxpayerProfile } from '../../../../lib/domain/taxpayer-profile.ts';
import { type Db, hasId, inWorkspace } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { Refusal, refuseUnseen } from '../../../infra/refusal.ts';
import { inputsChanged } from '../standings/inputs-changed.ts';
import { lockSubjects } from '../standings/read.ts';
import { refreshReturns } from '../standings/write.ts';
import { displayName, PROFILE_FIELDS, type ProfileField, pick, type SubjectRow, subjectNotFound } from './subject.ts';

/** No figure depends on these. */
const LABEL_FIELDS: ProfileField[] = ['name', 'primaryOffice'];

/** The fields that a source states. */
export const knownOf = (profile: Partial<TaxpayerProfile>): Partial<TaxpayerProfile> =>
  pick(
    profile,
    PROFILE_FIELDS.filter((field) => (profile[field] ?? '') !== ''),
  );

async function save(tx: Db, row: SubjectRow, changes: Partial<SubjectRow>): Promise<SubjectRow> {
  const nameKey = searchKey(displayName({ ...row, ...changes }));
  await tx
    .update(riskSubjects)
    .set({ ...changes, nameKey })
    .where(eq(riskSubjects.id, row.id));
  await refreshReturns(tx, row.id, { nameKey });
  if (PROFILE_FIELDS.some((field) => field in changes && !LABEL_FIELDS.includes(field)))
    await inputsChanged(tx, row.id, 'profile');
  return { ...row, ...changes, nameKey };
}

/**
 * Takes what a source knows, except where an analyst edited the field. A source that may be older than what is
 * stored, such as a bulk list, passes `onlyEmpty`.
 */
export async function fillProfile(
  tx: Db,
  subjectId: string,
  profile: Partial<TaxpayerProfile>,
  { onlyEmpty = false } = {},
): Promise<void> {
  const [row] = await lockSubjects(tx, eq(riskSubjects.id, subjectId));
  if (!row) return;
  const learned = learnedProfile(row, profile, { onlyEmpty });
  const fields = PROFILE_FIELDS.filter((field) => field in learned && !row.editedFields.includes(field));
  if (fields.length) await save(tx, row, pick(learned, fields));
}

/** An analyst's edit. A form sends every field, so only those that differ count as edited. */
export function editProfile(
  db: Db,
  workspaceId: string,
  { id, seen, ...edits }: UpdateSubjectRequest,
): Promise<SubjectRow> {
  return db.transaction(async (tx) => {
    const [row] = await lockSubjects(tx, inWorkspace(riskSubjects, workspaceId, hasId(riskSubjects.id, id)));
    if (!row) throw subjectNotFound();
    const shown = { ...row, name: displayName(row) };
    const fields = PROFILE_FIELDS.filter((field) => edits[field] !== undefined && edits[field] !== shown[field]);
    const changes = pick(edits, fields);
    refuseUnseen(shown, changes, seen, () => 'Un dato que editaste acaba de cambiar: míralo en la ficha');
    const { startOfActivities, endOfActivities } = { ...row, ...changes };
    const datesChanged = 'startOfActivities' in changes || 'endOfActivities' in changes;
    if (datesChanged && startOfActivities && endOfActivities && endOfActivities < startOfActivities)
      throw new Refusal(400, 'bad-dates', 'El término de giro no puede ser anterior al inicio de actividades.');
    return save(tx, row, { ...changes, editedFields: [...new Set([...row.editedFields, ...fields])] });
  });
}
