import { and, eq } from 'drizzle-orm';
import type { CredentialState } from '../../../../lib/contracts/risk-subject.ts';
import { now } from '../../../infra/clock.ts';
import type { Db } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import type { Secrets } from '../../../infra/secrets.ts';
import type { SubjectRow } from './subject.ts';

type WithClave = Pick<SubjectRow, 'id' | 'sealedClave'>;

/** The columns that a new clave, or its removal, sets. */
export const claveColumns = (secrets: Secrets, subjectId: string, clave: string | null) =>
  ({
    sealedClave: clave ? secrets.seal(clave, subjectId) : null,
    credentialState: clave ? 'stored' : 'none',
    credentialMessage: null,
    credentialUpdatedAt: now(),
  }) satisfies Partial<SubjectRow>;

/** Null with no clave, or with one sealed under another secret. */
export const readClave = (secrets: Secrets, { id, sealedClave }: WithClave): string | null =>
  sealedClave && secrets.open(sealedClave, id);

/** Says how the clave in `subject`, the row as it was read, fared. False if it has since been replaced or removed. */
export async function markCredentials(
  tx: Db,
  subject: WithClave,
  state: Exclude<CredentialState, 'none'>,
  message: string | null,
): Promise<boolean> {
  if (!subject.sealedClave) return false;
  const marked = await tx
    .update(riskSubjects)
    .set({ credentialState: state, credentialMessage: message })
    .where(and(eq(riskSubjects.id, subject.id), eq(riskSubjects.sealedClave, subject.sealedClave)))
    .returning({ id: riskSubjects.id });
  return marked.length > 0;
}
