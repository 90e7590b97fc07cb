import { and, eq, isNotNull } from 'drizzle-orm';
import type {
  AddedSubject,
  AddSubjectRequest,
  CredentialsReply,
  CredentialsRequest,
} from '../../../../lib/contracts/risk-subject.ts';
import { hasId, inWorkspace } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { standings } from '../../../infra/database/schema/standings.ts';
import type { Actor } from '../../../infra/http/api.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { onlineSourcesEnabled, recordAudit, withdrawSummariesOf } from '../../accounts/index.ts';
import { inputsChanged } from '../standings/inputs-changed.ts';
import { addSubject } from './add.ts';
import { claveColumns } from './credentials.ts';
import { describeSubject, nameWithRut, requireSubject, subjectNotFound } from './subject.ts';

const CLAVE_UNICA_DISCARDED =
  'La ClaveÚnica no se guardó: es personal y un servidor no puede usarla. Inicia sesión en sii.cl y usa «Sincronizar desde esta sesión».';
const SOURCES_OFF =
  'La clave quedó guardada, pero no se usará mientras «Fuentes en línea» esté desactivado. Un administrador puede activarlo.';

async function warningsAbout({ db, settings }: Services, actor: Actor, sent: CredentialsRequest): Promise<string[]> {
  const warnings = sent.uniquePassword ? [CLAVE_UNICA_DISCARDED] : [];
  if (sent.siiPassword && !(await onlineSourcesEnabled(db, settings, actor.workspaceId))) warnings.push(SOURCES_OFF);
  return warnings;
}

export async function addOne(services: Services, actor: Actor, request: AddSubjectRequest): Promise<AddedSubject> {
  const rut = request.riskRut ?? request.riskSubjectRut;
  if (!rut) throw new Refusal(400, 'invalid-request', 'Ingresa un RUT.');
  if (request.riskSubjectRut && request.riskSubjectRut !== rut)
    throw new Refusal(400, 'invalid-request', 'riskRut y riskSubjectRut indican RUT distintos: envía solo uno.');
  const clave = request.siiPassword || null;

  const row = await services.db.transaction(async (tx) => {
    const added = await addSubject(tx, services, actor.workspaceId, { rut, name: request.name, clave });
    if (clave) await recordAudit(tx, actor, 'credentials-changed', `Guardó la clave de ${nameWithRut(added)}`);
    return added;
  });
  return {
    ...(await describeSubject(services.db, row)),
    warnings: await warningsAbout(services, actor, { ...request, siiPassword: clave }),
  };
}

export async function updateCredentials(
  services: Services,
  actor: Actor,
  id: string,
  request: CredentialsRequest,
): Promise<CredentialsReply> {
  const { db, secrets } = services;
  const { siiPassword, uniquePassword } = request;
  const subject = await requireSubject(db, actor.workspaceId, id);
  if (subject.sample) throw new Refusal(409, 'sample', 'Un contribuyente de ejemplo es inventado: no lleva clave.');
  if (siiPassword === undefined || siiPassword === '') {
    if (uniquePassword) return { message: 'La clave tributaria no cambió.', warnings: [CLAVE_UNICA_DISCARDED] };
    throw new Refusal(400, 'invalid-request', 'Ingresa la clave tributaria.');
  }

  await db.transaction(async (tx) => {
    await tx
      .update(riskSubjects)
      .set(claveColumns(secrets, subject.id, siiPassword))
      .where(eq(riskSubjects.id, subject.id));
    // What the SII said of the old clave must not outlive it.
    const [failed] = await tx
      .update(standings)
      .set({ sourceFailure: null })
      .where(and(eq(standings.riskSubjectId, subject.id), isNotNull(standings.sourceFailure)))
      .returning({ id: standings.riskSubjectId });
    if (failed) await inputsChanged(tx, subject.id, 'profile');
    const verb = siiPassword ? 'Guardó' : 'Quitó';
    await recordAudit(tx, actor, 'credentials-changed', `${verb} la clave de ${nameWithRut(subject)}`);
  });
  return {
    message: 'Credenciales actualizadas correctamente.',
    warnings: await warningsAbout(services, actor, request),
  };
}

/** Every table that holds something of a taxpayer cascades from its row. */
export function deleteSubject({ db }: Services, actor: Actor, id: string): Promise<void> {
  return db.transaction(async (tx) => {
    const [deleted] = await tx
      .delete(riskSubjects)
      .where(inWorkspace(riskSubjects, actor.workspaceId, hasId(riskSubjects.id, id)))
      .returning({ name: riskSubjects.name, rut: riskSubjects.rut });
    if (!deleted) throw subjectNotFound();
    await withdrawSummariesOf(tx, [id]);
    await recordAudit(tx, actor, 'deletion', `Contribuyente ${nameWithRut(deleted)}, con todos sus datos`);
  });
}
