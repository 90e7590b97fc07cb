import { eq } from 'drizzle-orm';
import { sessions, users } from '../../../infra/database/schema/identity.ts';
import type { Authenticate } from '../../../infra/http/api.ts';
import type { Services } from '../../../infra/services.ts';
import { isApiKey, presentApiKey } from './api-keys.ts';
import { owesSecondFactor } from './second-factor.ts';
import { readAccessToken, sessionEnded } from './sessions.ts';

const FIELDS = {
  workspaceId: users.workspaceId,
  userId: users.id,
  name: users.name,
  email: users.email,
  role: users.role,
  owesSecondFactor,
};

/** Looks the session or the key up each time, so that ending it takes effect at once on every node. */
export function authenticator({ db, secrets }: Services): Authenticate {
  return async (token) => {
    if (isApiKey(token)) {
      const { id, userId, scope } = await presentApiKey(db, token);
      const [user] = await db.select(FIELDS).from(users).where(eq(users.id, userId));
      if (!user) throw sessionEnded();
      return { user: { ...user, sessionId: id, keyScope: scope }, expiresAt: Number.POSITIVE_INFINITY };
    }
    const claims = await readAccessToken(secrets, token);
    if (!claims) throw sessionEnded();
    const [user] = await db
      .select(FIELDS)
      .from(users)
      .innerJoin(sessions, eq(sessions.userId, users.id))
      .where(eq(sessions.id, claims.sid));
    if (!user) throw sessionEnded();
    return { user: { ...user, sessionId: claims.sid, keyScope: null }, expiresAt: claims.exp * 1000 };
  };
}
