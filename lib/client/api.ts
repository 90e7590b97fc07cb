import type { ReplyOf, RouteName } from '../contracts/routes/index.ts';
import { subjectIdsIn } from '../domain/route-path.ts';
import { ApiError, isNotFound, UnreachableError } from './api-error.ts';
import { currentHost } from './current-host.ts';
import { refreshDataSoon } from './query-client.ts';
import { type AnyInput, type InputOf, requestFor } from './request.ts';
import { ROUTE_TABLE } from './route-table.ts';
import { noteServerTime } from './server-clock.ts';
import { setOnline } from './stores/connection.ts';
import { applySession } from './stores/session.ts';

/** What a proxy answers while the server behind it is down. */
const GATEWAY_STATUSES = [502, 504];

async function reach<Result>(attempt: Promise<Result>, signal?: AbortSignal): Promise<Result> {
  try {
    return await attempt;
  } catch (cause) {
    if (signal?.aborted) throw cause;
    setOnline(false);
    throw new UnreachableError('The server did not answer.', { cause });
  }
}

async function liveToken(rejected?: string): Promise<string> {
  const token = await reach(currentHost().session.accessToken(rejected));
  if (token) return token;
  applySession({ user: null });
  throw new ApiError(401, { message: 'Tu sesión terminó. Ingresa de nuevo.' });
}

async function send(name: RouteName, input: AnyInput, signal?: AbortSignal): Promise<Response> {
  const server = await currentHost().serverUrl();
  const attempt = (token?: string) => reach(fetch(...requestFor(server, name, input, { signal }, token)), signal);
  const token = ['public', 'cookie'].includes(ROUTE_TABLE[name].access) ? undefined : await liveToken();
  let response = await attempt(token);
  if (response.status === 401 && token) response = await attempt(await liveToken(token));
  setOnline(!GATEWAY_STATUSES.includes(response.status));
  if (!response.ok) throw new ApiError(response.status, await response.json().catch(() => null));
  noteServerTime(response);
  return response;
}

/** It has the name that the server gave it. */
async function fileOf(response: Response): Promise<File> {
  const [, name = 'sereno'] = /filename="(.+)"/.exec(response.headers.get('content-disposition') ?? '') ?? [];
  const content = await response.blob();
  return new File([content], name, { type: content.type });
}

/** Calls a route of the table, by its name. */
export async function call<Name extends RouteName>(
  name: Name,
  input: InputOf<Name>,
  signal?: AbortSignal,
): Promise<ReplyOf<Name, File>> {
  const { at, changes, isFile } = ROUTE_TABLE[name];
  // After a refusal too, which often means that the screen was behind.
  const response = await send(name, input as AnyInput, signal).finally(() => {
    if (changes?.length) refreshDataSoon({ topics: changes, subjectIds: subjectIdsIn(at, (input as AnyInput).params) });
  });
  return isFile ? (fileOf(response) as ReplyOf<Name, File>) : JSON.parse((await response.text()) || 'null');
}

/** For a deletion: what a colleague already deleted is as deleted as the user wants it. */
export function ignoreIfGone(error: unknown): void {
  if (!isNotFound(error)) throw error;
}
