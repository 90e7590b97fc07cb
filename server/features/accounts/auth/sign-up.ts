import { createHash, randomUUID, timingSafeEqual } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import type { Role, SetupState, SignupRequest } from '../../../../lib/contracts/auth.ts';
import { type Db, lockInTransaction } from '../../../infra/database/database.ts';
import { users, workspaces } from '../../../infra/database/schema/identity.ts';
import { isLocalRequest } from '../../../infra/http/access.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Secrets } from '../../../infra/secrets.ts';
import type { Services } from '../../../infra/services.ts';
import { recordAudit } from '../audit.ts';
import { redeemInvitation } from '../workspaces/invitations.ts';
import { assertWithinQuota } from '../workspaces/quotas.ts';
import { hashPassword } from './passwords.ts';
import { actorOf, openSession, type Tokens } from './sessions.ts';

export const hasAccounts = async (db: Db): Promise<boolean> =>
  (await db.select({ id: users.id }).from(users).limit(1)).length > 0;

/** Derived from the secret, so that every node prints and accepts the same one. */
export const setupToken = (secrets: Secrets): string =>
  Buffer.from(secrets.key('setup-token')).toString('hex').slice(0, 24);

const digest = (text: string) => createHash('sha256').update(text).digest();

export async function setupStateFor(db: Db, { settings }: Services, isLocal: boolean): Promise<SetupState> {
  if (settings.signup === 'open') return { signup: 'open', needsSetupToken: false };
  return (await hasAccounts(db))
    ? { signup: 'closed', needsSetupToken: false }
    : { signup: 'first', needsSetupToken: !isLocal };
}

/** Throws unless the caller could create an account of their own, with no invitation. */
export async function assertMaySetUp(db: Db, services: Services, isLocal: boolean, token = ''): Promise<void> {
  const state = await setupStateFor(db, services, isLocal);
  if (state.signup === 'closed')
    throw new Refusal(
      403,
      'signup-closed',
      'Este servidor ya tiene su primera cuenta. Pide una invitación a tu administrador.',
    );
  if (state.needsSetupToken && !timingSafeEqual(digest(token.trim()), digest(setupToken(services.secrets))))
    throw new Refusal(
      403,
      'setup-token-needed',
      'Para crear la primera cuenta desde otro equipo, ingresa el código de instalación que mostró el servidor al iniciar.',
    );
}

async function placeFor(
  tx: Db,
  services: Services,
  request: SignupRequest,
  isLocal: boolean,
): Promise<{ workspaceId: string; role: Role }> {
  if (request.invitation) {
    const place = await redeemInvitation(tx, request.invitation);
    await assertWithinQuota(tx, services.settings, place.workspaceId, 'members');
    return place;
  }
  await lockInTransaction(tx, 'sign-up');
  await assertMaySetUp(tx, services, isLocal, request.setupToken);
  const workspaceId = randomUUID();
  await tx.insert(workspaces).values({ id: workspaceId });
  return { workspaceId, role: 'admin' };
}

export async function signUp(services: Services, request: SignupRequest, from: FastifyRequest): Promise<Tokens> {
  const passwordHash = await hashPassword(request.password);
  const { workspaceId, tokens } = await services.db.transaction(async (tx) => {
    const place = await placeFor(tx, services, request, isLocalRequest(from.raw));
    const [user] = await tx
      .insert(users)
      .values({ ...place, email: request.email, name: request.name, passwordHash })
      .onConflictDoNothing()
      .returning();
    if (!user) throw new Refusal(409, 'email-taken', 'Ya existe una cuenta con ese correo electrónico.');
    await recordAudit(tx, actorOf(user), 'sign-up', user.email);
    return { ...place, tokens: await openSession(tx, services, user, from) };
  });
  services.events.toWorkspace(workspaceId, 'workspaceChanged', { topics: ['members'], removed: [] });
  return tokens;
}
