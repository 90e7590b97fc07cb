import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { Role } from '../../../lib/contracts/auth.ts';

export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

/** Who acts, for a record's "who and when": a user, or the monitoring schedule. */
export interface Actor {
  workspaceId: string;
  userId: string | null;
  name: string;
}

export interface SignedInUser extends Actor {
  userId: string;
  sessionId: string;
  email: string;
  role: Role;
}

declare module 'fastify' {
  interface FastifyRequest {
    /** Set on every route that is not public. */
    user: SignedInUser;
  }
  interface FastifyContextConfig {
    /** A route needs a member's token unless it says otherwise here. */
    access?: 'public' | 'admin';
    /** Whether its success emits `workspaceChanged`. By default PUT, PATCH and DELETE do: some POSTs only read. */
    changes?: boolean;
  }
}

/** Whose token it is, and until when (epoch milliseconds). Throws a 401. */
export type Authenticate = (token: unknown) => Promise<{ user: SignedInUser; expiresAt: number }>;
