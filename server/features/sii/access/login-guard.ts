import { eq } from 'drizzle-orm';
import { type LoginError, unclearLogin } from '../../../../lib/sii/session.ts';
import type { Db } from '../../../infra/database/database.ts';
import { siiLogins } from '../../../infra/database/schema/sources.ts';
import type { Actor } from '../../../infra/http/api.ts';
import type { Services } from '../../../infra/services.ts';
import { recordAudit } from '../../accounts/index.ts';
import { markCredentials, nameWithRut, readClave, type SubjectRow } from '../../clients/index.ts';

const REJECTED = 'El SII rechazó la clave tributaria. Sereno no la volverá a probar hasta que la reemplaces.';
const UNREADABLE = 'La clave tributaria guardada ya no se puede descifrar. Ingrésala de nuevo.';
const INTERRUPTED =
  'Sereno se detuvo mientras ingresaba al SII y no sabe si la clave tributaria fue aceptada. Para no arriesgar un bloqueo, confírmala y guárdala de nuevo.';

const ofSubject = (subject: SubjectRow) => eq(siiLogins.riskSubjectId, subject.id);

/** The clave, if it may be sent; else why not. Ask while holding the RUT's lease, with the row freshly read. */
export async function claveToTry(
  { db, secrets }: Services,
  subject: SubjectRow,
  actor: Actor,
): Promise<{ clave: string } | { refusal: string }> {
  if (subject.credentialState === 'rejected') return { refusal: subject.credentialMessage ?? REJECTED };
  const clave = readClave(secrets, subject);
  if (!clave) {
    await markCredentials(db, subject, 'unreadable', UNREADABLE);
    return { refusal: UNREADABLE };
  }
  const [last] = await db.select().from(siiLogins).where(ofSubject(subject));
  if (!last || last.claveSavedAt?.getTime() !== subject.credentialUpdatedAt?.getTime()) return { clave };
  if (last.state === 'unclear') return actor.userId ? { clave } : { refusal: unclearLogin('').message };
  await markCredentials(db, subject, 'rejected', INTERRUPTED);
  return { refusal: INTERRUPTED };
}

/** Committed before the clave leaves, so that a crash can never lead to sending a rejected one again. */
export async function recordAttempt(db: Db, subject: SubjectRow): Promise<void> {
  const attempt = { claveSavedAt: subject.credentialUpdatedAt, state: 'sent' as const };
  await db
    .insert(siiLogins)
    .values({ riskSubjectId: subject.id, ...attempt })
    .onConflictDoUpdate({ target: siiLogins.riskSubjectId, set: attempt });
}

const AUDITED = { rejected: 'clave rechazada', 'try-later': 'el SII no lo permitió', unclear: 'sin respuesta clara' };

export const recordAnswer = (db: Db, subject: SubjectRow, actor: Actor, error: LoginError | null): Promise<void> =>
  db.transaction(async (tx) => {
    if (!error) await markCredentials(tx, subject, 'valid', null);
    else if (error.verdict === 'rejected') await markCredentials(tx, subject, 'rejected', error.message);
    if (error?.verdict === 'unclear') await tx.update(siiLogins).set({ state: 'unclear' }).where(ofSubject(subject));
    else await tx.delete(siiLogins).where(ofSubject(subject));
    await recordAudit(
      tx,
      actor,
      'sii-login',
      `${nameWithRut(subject)}: ${error ? AUDITED[error.verdict] : 'aceptado'}`,
    );
  });
