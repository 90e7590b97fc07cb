import { z } from 'zod';
import { tickedStep } from '../closing.ts';
import { exportFormat } from '../pipeline.ts';
import { id, period } from '../scalars.ts';
import type { Topic } from '../topics.ts';
import { yearParams } from '../year.ts';
import { yearTick } from '../year-board.ts';

/**
 * - `public`: anybody.
 * - `cookie`: anybody but another site's page, since it reads or sets the session's cookie.
 * - `member`, `admin`: one who signed in, and never an API key.
 * - `key`, `admin-key`: they, or an API key of theirs, which must be able to write if the route `changes` anything.
 */
export type Access = 'public' | 'cookie' | 'member' | 'admin' | 'key' | 'admin-key';

/** What each `:name` of a path holds. */
export const PATH_PARAMS = {
  id,
  findingId: id,
  noticeId: id,
  key: z.string().max(100),
  period,
  year: yearParams.shape.year,
  step: tickedStep,
  tick: yearTick,
  format: exportFormat,
};

export type Route = {
  at: `${'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} /${string}`;
  summary: string;
  access: Access;
  /** It also answers a member who has yet to set up the second factor that their workspace requires. */
  beforeSecondFactor?: true;
  query?: z.ZodObject;
  body?: z.ZodType;
  /** It takes a multipart form, or else its `body`. */
  form?: true;
  bodyLimit?: number;
  reply: z.ZodType | 'file';
  /** The reply holds a stored assessment, which goes out without being checked again. */
  asStored?: true;
} & ({ reads: readonly Topic[]; changes?: never } | { changes: readonly Topic[]; reads?: never });

export type RouteTable = Record<string, Route>;

/** What is computed from a client's inputs, and so changes with them. */
export const DERIVED = ['standings', 'drafts'] as const;
