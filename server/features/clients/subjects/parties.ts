import type { Db } from '../../../infra/database/database.ts';
import type { Actor } from '../../../infra/http/api.ts';
import type { Parties } from '../../../reports/client/letter.ts';
import { loadFirm } from '../../accounts/index.ts';
import { displayName, type SubjectRow } from './subject.ts';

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
