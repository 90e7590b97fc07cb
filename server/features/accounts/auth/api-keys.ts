import { and, desc, eq } from 'drizzle-orm';
import { KEY_SCOPE_LABELS } from '../../../../lib/domain/sign-in.ts';
import { msSince, now } from '../../../infra/clock.ts';
import { type Db, hasId } from '../../../infra/database/database.ts';
import { apiKeys } from '../../../infra/database/schema/identity.ts';
import type { Routes } from '../../../infra/feature.ts';
import { notFound, Refusal } from '../../../infra/refusal.ts';
import { recordAudit } from '../audit.ts';
import { hashOf, randomToken } from './random-tokens.ts';

const PREFIX = 'sereno_';
/** How exact a key's last use is, so that reading does not write each time. */
const USE_GRAIN_MS = 60_000;

export const isApiKey = (token: unknown): token is string => typeof token === 'string' && token.startsWith(PREFIX);

/** Finds a key, and notes that it was used. */
export async function presentApiKey(db: Db, key: string) {
  const [found] = await db
    .select()
    .from(apiKeys)
    .where(eq(apiKeys.keyHash, hashOf(key)));
  if (!found) throw new Refusal(401, 'unauthorized', 'La llave de API no existe o fue revocada.');
  if (!found.lastUsedAt || msSince(found.lastUsedAt) > USE_GRAIN_MS)
    await db.update(apiKeys).set({ lastUsedAt: now() }).where(eq(apiKeys.id, found.id));
  return found;
}

export const apiKeyRoutes: Routes = ({ db }) => ({
  async listApiKeys({ user }) {
    const rows = await db
      .select()
      .from(apiKeys)
      .where(eq(apiKeys.userId, user.userId))
      .orderBy(desc(apiKeys.createdAt));
    return {
      keys: rows.map(({ id, name, scope, createdAt, lastUsedAt }) => ({
        id,
        name,
        scope,
        createdAt: createdAt.toISOString(),
        lastUsedAt: lastUsedAt?.toISOString() ?? null,
      })),
    };
  },

  createApiKey: ({ user, body }) =>
    db.transaction(async (tx) => {
      const [id, key] = [crypto.randomUUID(), PREFIX + randomToken()];
      await tx.insert(apiKeys).values({ ...body, id, userId: user.userId, keyHash: hashOf(key), createdAt: now() });
      await recordAudit(tx, user, 'api-key-made', `${body.name} (${KEY_SCOPE_LABELS[body.scope].toLowerCase()})`);
      return { id, key };
    }),

  revokeApiKey: ({ user, params }) =>
    db.transaction(async (tx) => {
      const [revoked] = await tx
        .delete(apiKeys)
        .where(and(eq(apiKeys.userId, user.userId), hasId(apiKeys.id, params.id)))
        .returning();
      if (!revoked) throw notFound('No se encontró esa llave.');
      await recordAudit(tx, user, 'api-key-revoked', revoked.name);
      return { message: 'Llave revocada.' };
    }),
});
