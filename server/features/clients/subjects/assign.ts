import { inArray, isNull, type SQL } from 'drizzle-orm';
import type { Assignment, AssignRequest } from '../../../../lib/contracts/assignment.ts';
import { type Db, hasId } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import type { SignedInUser } from '../../../infra/http/api.ts';
import { refuseUnseen } from '../../../infra/refusal.ts';
import { requireMember } from '../../accounts/index.ts';
import { displayName, lockChosen } from './subject.ts';

const FIELD_NAMES: Record<keyof Assignment, string> = {
  ownerId: 'el responsable',
  contactName: 'el contacto',
  contactEmail: 'el correo',
  contactPhone: 'el teléfono',
};

/** `owner` is an `ownerFilter`. */
export function ownerCondition(owner: string | undefined, user: SignedInUser): SQL | undefined {
  if (owner === 'none') return isNull(riskSubjects.ownerId);
  return owner ? hasId(riskSubjects.ownerId, owner === 'me' ? user.userId : owner) : undefined;
}

/** Writes only the fields in `set`, and none over a value that its sender had not seen. */
export async function assign(tx: Db, workspaceId: string, { riskSubjectIds, set, seen }: AssignRequest): Promise<void> {
  if (set.ownerId) await requireMember(tx, workspaceId, set.ownerId);
  const rows = await lockChosen(tx, workspaceId, riskSubjectIds);
  for (const row of rows)
    refuseUnseen(row, set, seen, (field) => {
      const value = field !== 'ownerId' && row[field] ? ` a «${row[field]}»` : '';
      return `Alguien acaba de cambiar ${FIELD_NAMES[field]} de ${displayName(row)}${value}`;
    });
  const ids = rows.map(({ id }) => id);
  if (Object.keys(set).length > 0) await tx.update(riskSubjects).set(set).where(inArray(riskSubjects.id, ids));
}
