import { createHash, randomBytes } from 'node:crypto';
import { and, eq, gt } from 'drizzle-orm';
import type { Invitation, Role } from '../../../lib/contracts/auth.ts';
import { now } from '../../infra/clock.ts';
import type { Db } from '../../infra/database/database.ts';
import { invitations } from '../../infra/database/schema/identity.ts';
import type { SignedInUser } from '../../infra/http/api.ts';
import { Refusal } from '../../infra/refusal.ts';

const LIFE_MS = 7 * 86_400_000;

const hashOf = (token: string) => createHash('sha256').update(token).digest('hex');

export async function createInvitation(tx: Db, admin: SignedInUser, role: Role): Promise<Invitation> {
  const token = randomBytes(24).toString('base64url');
  const expiresAt = new Date(now().getTime() + LIFE_MS);
  await tx
    .insert(invitations)
    .values({ tokenHash: hashOf(token), workspaceId: admin.workspaceId, invitedBy: admin.userId, role, expiresAt });
  return { token, path: `/login?invitation=${token}`, expiresAt: expiresAt.toISOString() };
}

/** An invitation serves once. */
export async function redeemInvitation(tx: Db, token: string): Promise<{ workspaceId: string; role: Role }> {
  const [invitation] = await tx
    .delete(invitations)
    .where(and(eq(invitations.tokenHash, hashOf(token)), gt(invitations.expiresAt, now())))
    .returning({ workspaceId: invitations.workspaceId, role: invitations.role });
  if (!invitation)
    throw new Refusal(403, 'bad-invitation', 'La invitación venció o ya se usó. Pide una nueva a tu administrador.');
  return invitation;
}
