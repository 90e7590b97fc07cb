import type { Readable } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Role } from '../../../lib/contracts/auth.ts';
import type { ParamsOf, Received, ReplyOf, RouteName } from '../../../lib/contracts/routes/index.ts';

/** Who acts, for a record's "who and when": a user, or the monitoring schedule. */
export interface Actor {
  workspaceId: string;
  userId: string | null;
  name: string;
}

export interface SignedInUser extends Actor {
  userId: string;
  /** Or the API key's id. */
  sessionId: string;
  email: string;
  role: Role;
  /** Null unless they act through an API key. */
  keyScope: 'read' | 'write' | null;
  owesSecondFactor: boolean;
}

declare module 'fastify' {
  interface FastifyRequest {
    /** Set on every route but those whose access is `public` or `cookie`. */
    user: SignedInUser;
  }
}

/** Whose token it is, and until when (epoch milliseconds). Throws a 401. */
export type Authenticate = (token: unknown) => Promise<{ user: SignedInUser; expiresAt: number }>;

/** `name` is ASCII with no quotes, so a user's text goes through `exportName` first. It gives the media type. */
export interface Download {
  name: string;
  bytes: Uint8Array | Readable;
}

/** A feature's share of the table of routes. */
export type Handlers = {
  [Name in RouteName]?: (
    request: FastifyRequest<{
      Params: ParamsOf<Name>;
      Querystring: Received<Name, 'query'>;
      Body: Received<Name, 'body'>;
    }>,
    reply: FastifyReply,
  ) => ReplyOf<Name, Download> | Promise<ReplyOf<Name, Download>>;
};
